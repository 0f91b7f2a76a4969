// Stands Twine's towers on the game's noise terrain, and walks out from each entrance.
//
//     node towers.js PACK VANILLA [SITES]
//
// PACK is the `data` folder of Twine's datapack for 26.3, and VANILLA that of game version 26.1.
import { LegacyRandom } from "deepslate";
import { candidates, isNearNeighbour, registerNeighbours, strongholdsUnderTowers } from "./neighbours.js";
import { Pack, turn } from "./pack.js";
import { Terrain } from "./terrain.js";
import { trail } from "./trail.js";

/** @import { Body, Pos, Tower } from "./pack.js" */

/** So many places to stand or swim, outside the tower's own blocks, count as open ground or a cave. */
const OPEN_GROUND = 300;
const SEEDS = [1n, 2n, 3n, 4n];
const SIDES = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

/**
 * Whether a player can go between the porch and open ground, both ways, with no block broken or placed.
 * @param {Tower} tower
 * @param {(pos: Pos) => Body} land
 */
function isReachable(tower, land) {
  /** @type {(x: number, y: number, z: number) => Body} */
  const at = (x, y, z) => tower.blocks.get(`${x},${y},${z}`) ?? land([x, y, z]);
  /** @type {(x: number, y: number, z: number) => boolean} */
  const isFree = (x, y, z) => !["solid", "lava"].includes(at(x, y, z));
  const [queue, seen] = [[tower.porch], new Set()];
  let outside = 0;
  /** @type {(x: number, y: number, z: number) => void} */
  const visit = (x, y, z) => {
    const key = `${x},${y},${z}`;
    if (seen.has(key) || !isFree(x, y, z) || !isFree(x, y + 1, z)) return;
    if (at(x, y, z) === "air" && !["solid", "ladder"].includes(at(x, y - 1, z))) return;
    seen.add(key);
    queue.push([x, y, z]);
    if (!tower.blocks.has(key) && !tower.blocks.has(`${x},${y - 1},${z}`)) outside++;
  };
  for (const [x, y, z] of queue) {
    if (outside >= OPEN_GROUND) return true;
    for (const [dx, dz] of SIDES) {
      visit(x + dx, y, z + dz);
      if (isFree(x, y + 2, z)) visit(x + dx, y + 1, z + dz);
      if (isFree(x + dx, y + 1, z + dz)) visit(x + dx, y - 1, z + dz);
    }
    if (at(x, y, z) !== "air") visit(x, y + 1, z);
    visit(x, y - 1, z);
  }
  return false;
}

const [packFolder, vanillaFolder, sites = "200"] = process.argv.slice(2);
if (!vanillaFolder) throw new Error("usage: node towers.js PACK VANILLA [SITES]");
const [pack, vanilla] = [new Pack(packFolder), new Pack(vanillaFolder)];
Terrain.register(vanilla);
registerNeighbours(vanilla);

/** Each site, with the forms to try in it. Deep oceans and the End's islands are told by the noise that picks them. */
const CASES = [
  { site: "overworld", forms: ["oak", "stone_brick_underground"], suits: "land" },
  { site: "overworld", forms: ["prismarine", "prismarine_underground"], suits: "deep ocean" },
  { site: "nether", forms: ["nether_brick", "obsidian_underground/nether"], suits: "land" },
  { site: "end", forms: ["purpur", "obsidian_underground/end"], suits: "land" },
];

console.log("| Structure | Sites | Left out | Started | Near a neighbour | With no tower | Cut off |");
console.log("|---|---|---|---|---|---|---|");
for (const { site, forms, suits } of CASES) {
  const { placement } = pack.json("worldgen/structure_set", `twine:towers/${site}`);
  const rows = forms.map((form) => ({ form, sites: 0, excluded: 0, started: 0, near: 0, empty: 0, cutOff: 0 }));
  for (const [round, seed] of SEEDS.entries()) {
    const terrain = new Terrain(vanilla, site, seed);
    for (const [chunkX, chunkZ, isAllowed] of candidates(placement, seed)) {
      if (rows[0].sites >= (Number(sites) * (round + 1)) / SEEDS.length) break;
      const [x, z] = [16 * chunkX, 16 * chunkZ];
      if (terrain.region(x, z) !== suits) continue;
      const turns = LegacyRandom.fromLargeFeatureSeed(seed, chunkX, chunkZ).nextInt(4);
      for (const row of rows) {
        row.sites++;
        if (!isAllowed) {
          row.excluded++;
          continue;
        }
        const id = `twine:tower/${row.form}`;
        const structure = pack.json("worldgen/structure", id);
        const heightmap = structure.project_start_to_heightmap;
        const y = structure.start_height.absolute + (heightmap ? terrain.height(x, z, heightmap) : 0) - 1;
        const bottom = terrain.bottom + (structure.dimension_padding?.bottom ?? 0);
        if (structure.dimension_padding && y < bottom) continue;
        row.started++;
        if (isNearNeighbour(site, seed, chunkX, chunkZ)) row.near++;
        const tower = pack.tower(id, bottom - y, terrain.top - y);
        /** @param {Pos} pos */
        const land = (pos) => {
          const [dx, dy, dz] = turn(pos, turns);
          return terrain.body(x + dx, y + dy, z + dz);
        };
        /** @param {Pos} pos */
        const hasGround = (pos) => {
          const [dx, , dz] = turn(pos, turns);
          return site !== "end" || terrain.height(x + dx, z + dz, heightmap) > terrain.bottom;
        };
        const changed = tower?.trail && trail(tower.trail, land, hasGround);
        if (!tower) row.empty++;
        else if (!isReachable(tower, (pos) => changed?.get(pos.join()) ?? land(pos))) {
          row.cutOff++;
          console.error(`cut off: ${id}, seed ${seed}, at ${x} ${y + tower.porch[1]} ${z}`);
        }
      }
      terrain.forget();
    }
  }
  for (const row of rows) console.log(`| ${Object.values(row).join(" | ")} |`);
}

const { placement } = pack.json("worldgen/structure_set", "twine:towers/overworld");
const met = SEEDS.flatMap((seed) => strongholdsUnderTowers(vanilla, placement, seed));
console.log(`\n${met.filter(Boolean).length} of ${met.length} strongholds start under a tower.`);
