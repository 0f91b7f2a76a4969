// Where the game starts towers, and its own structures near them.
import { Climate, FixedBiomeSource, Identifier, NoiseRouter, StructurePlacement, StructureSet } from "deepslate";

/** @import { Pack } from "./pack.js" */

/** @type {Record<string, { set: string, reach: number }>} How many blocks each site's neighbour spreads. */
const NEIGHBOURS = {
  overworld: { set: "villages", reach: 80 },
  nether: { set: "nether_complexes", reach: 48 },
  end: { set: "end_cities", reach: 32 },
};
/** From a tower's steps to the far wall of its farthest Mini Tower, in blocks. */
const TOWER_REACH = 40;

/** @param {Pack} vanilla */
export function registerNeighbours(vanilla) {
  for (const { set } of Object.values(NEIGHBOURS)) {
    const { placement } = vanilla.json("worldgen/structure_set", `minecraft:${set}`);
    StructureSet.REGISTRY.register(Identifier.create(set), StructureSet.fromJson({ structures: [], placement }));
  }
}

/**
 * The chunks where a set tries a structure, square by square, and whether its exclusion zone lets it.
 * @param {unknown} json
 * @param {bigint} seed
 * @returns {Generator<[number, number, boolean]>}
 */
export function* candidates(json, seed) {
  const grid = StructurePlacement.fromJson(json);
  for (let row = 0; ; row++) {
    for (const [x, z] of grid.getPotentialStructureChunks(seed, 128, 128 + 96 * row, 1024, 128 + 96 * row)) {
      yield [x, z, grid.isStructureChunk(seed, x, z)];
    }
  }
}

/** @type {(grid: StructurePlacement, seed: bigint, x: number, z: number, blocks: number) => boolean} */
function startsWithin(grid, seed, x, z, blocks) {
  const chunks = Math.floor(blocks / 16);
  return grid
    .getPotentialStructureChunks(seed, x - chunks, z - chunks, x + chunks, z + chunks)
    .some(
      ([atX, atZ]) => Math.max(Math.abs(atX - x), Math.abs(atZ - z)) <= chunks && grid.isStructureChunk(seed, atX, atZ),
    );
}

/** @type {(site: string, seed: bigint, x: number, z: number) => boolean} Whether the two could touch. */
export function isNearNeighbour(site, seed, x, z) {
  const { set, reach } = NEIGHBOURS[site];
  const { placement } = StructureSet.REGISTRY.getOrThrow(Identifier.create(set));
  return startsWithin(placement, seed, x, z, reach + TOWER_REACH);
}

/** @type {(vanilla: Pack, towers: unknown, seed: bigint) => boolean[]} For each, before biomes nudge it. */
export function strongholdsUnderTowers(vanilla, towers, seed) {
  const { placement } = vanilla.json("worldgen/structure_set", "minecraft:strongholds");
  const rings = StructurePlacement.fromJson({ ...placement, preferred_biomes: [] });
  rings.prepare(
    new FixedBiomeSource(Identifier.create("plains")),
    Climate.Sampler.fromRouter(NoiseRouter.create({})),
    seed,
  );
  const grid = StructurePlacement.fromJson(towers);
  const starts = rings.getPotentialStructureChunks(seed, -2000, -2000, 2000, 2000);
  return starts.map(([x, z]) => startsWithin(grid, seed, x, z, TOWER_REACH));
}
