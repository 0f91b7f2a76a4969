#> A jukebox plays the Forge Disc
# @dummy
setblock ~ ~ ~2 jukebox
function my_pack:give/forge_disc
dummy @s use block ~ ~ ~2
assert data block ~ ~ ~2 ticks_since_song_started
