// The game's terrain as its noise shapes it: without carvers, aquifers, trees or other structures.
import {
  DensityFunction,
  Identifier,
  NoiseGeneratorSettings,
  NoiseParameters,
  RandomState,
  WorldgenRegistries,
} from "deepslate";

/** @import { Body, Pack } from "./pack.js" */

/** Biomes are deep ocean under this continentalness, and the End's midlands and highlands over this erosion. */
const DEEP_OCEAN = -0.455;
const MIDLANDS = -0.0625;

export class Terrain {
  /** @param {Pack} vanilla */
  static register(vanilla) {
    for (const [name, json] of vanilla.all("worldgen/noise")) {
      WorldgenRegistries.NOISE.register(Identifier.create(name), NoiseParameters.fromJson(json));
    }
    for (const [name, json] of vanilla.all("worldgen/density_function")) {
      WorldgenRegistries.DENSITY_FUNCTION.register(Identifier.create(name), DensityFunction.fromJson(json));
    }
  }

  /** @type {Map<string, Body>} */
  #known = new Map();

  /**
   * @param {Pack} vanilla
   * @param {string} dimension
   * @param {bigint} seed
   */
  constructor(vanilla, dimension, seed) {
    const settings = NoiseGeneratorSettings.fromJson(vanilla.json("worldgen/noise_settings", `minecraft:${dimension}`));
    this.dimension = dimension;
    this.router = new RandomState(settings, seed).router;
    this.seaLevel = settings.seaLevel;
    this.bottom = settings.noise.minY;
    this.noiseTop = this.bottom + settings.noise.height - 1;
    this.top = Math.max(this.noiseTop, 255);
  }

  /** @type {(x: number, z: number) => string} */
  region(x, z) {
    const place = { x, y: 0, z };
    if (this.dimension === "end") return this.router.erosion.compute(place) >= MIDLANDS ? "land" : "void";
    return this.dimension === "overworld" && this.router.continents.compute(place) < DEEP_OCEAN ? "deep ocean" : "land";
  }

  /** @type {(x: number, y: number, z: number) => Body} */
  body(x, y, z) {
    const key = `${x},${y},${z}`;
    let body = this.#known.get(key);
    if (!body) {
      const isSolid = y >= this.bottom && y <= this.noiseTop && this.router.finalDensity.compute({ x, y, z }) > 0;
      const sea = this.dimension === "nether" ? "lava" : "water";
      body = isSolid ? "solid" : y < this.seaLevel && y >= this.bottom ? sea : "air";
      this.#known.set(key, body);
    }
    return body;
  }

  /** @type {(x: number, z: number, heightmap: string) => number} The first free height. */
  height(x, z, heightmap) {
    const stops = heightmap === "OCEAN_FLOOR_WG" ? ["solid"] : ["solid", "water", "lava"];
    let y = this.noiseTop;
    while (y >= this.bottom && !stops.includes(this.body(x, y, z))) y--;
    return y + 1;
  }

  forget() {
    this.#known.clear();
  }
}
