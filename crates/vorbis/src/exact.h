/* Stands before each of libvorbis's files. */

/* First, so that the names below change only libvorbis's calls. */
#include <math.h>

/* Microsoft's has none, and libvorbis would then take one of 32 bits. */
#ifndef M_PI
#define M_PI 3.14159265358979323846
#endif

/* What `build.rs` tells the other compilers with a flag. */
#ifdef _MSC_VER
#pragma fp_contract(off)
#endif

/* Its SSE code uses approximate reciprocals, which differ between Intel and AMD. And it names the newest SSE
   that it was compiled for in each sound. */
#undef __SSE__
#undef __SSE2__
#undef __SSE2_MATH__
#undef __SSE3__

/* On Windows it rounds halves up, and this makes it do so everywhere. */
#define DJGPP

/* Systems differ in the last digit of these, so `lib.rs` has them. The others that it calls are exact. */
double twinec_acos(double), twinec_atan(double), twinec_cos(double), twinec_exp(double), twinec_log(double),
    twinec_pow(double, double), twinec_sin(double);
#define acos twinec_acos
#define atan twinec_atan
#define cos twinec_cos
#define exp twinec_exp
#define log twinec_log
#define pow twinec_pow
#define sin twinec_sin
