// What the marker of templates/towers/trail.mcfunction.j2 does to the land. It leads north.

/** @import { Body, Pos } from "./pack.js" */

const EASY_STEPS = 12;
const MOST_STEPS = 96;

/**
 * The blocks that it changes.
 * @param {Pos} start
 * @param {(pos: Pos) => Body} land
 * @param {(pos: Pos) => boolean} hasGround
 */
export function trail([x, y, z], land, hasGround) {
  /** @type {Map<string, Body>} */
  const changed = new Map();
  y++;
  for (let cell = 0; cell < 18; cell++) {
    /** @type {Pos} Over the landing. */
    const pos = [x - 1 + (cell % 3), y + Math.floor(cell / 6), z + (Math.floor(cell / 3) % 2)];
    if (land(pos) === "solid") changed.set(pos.join(), "air");
  }
  /** @type {(up: number) => Body} */
  const ahead = (up) => changed.get(`${x},${y + up},${z}`) ?? land([x, y + up, z]);
  for (let [easy, steps] = [0, 0]; easy < EASY_STEPS && steps < MOST_STEPS; steps++) {
    [easy, z] = [easy + 1, z - 1];
    if (["water", "lava"].includes(ahead(-1)) || !hasGround([x, y, z])) break;
    if (ahead(1) === "solid") {
      easy = 0;
      if (ahead(0) !== "solid") changed.set(`${x},${y},${z}`, "solid");
    }
    if (ahead(0) === "solid") {
      for (const cell of [`${x},${y + 1},${z}`, `${x},${y + 2},${z}`, `${x},${y + 2},${z + 1}`])
        changed.set(cell, "air");
      y++;
    } else if (ahead(-1) !== "solid") {
      if (ahead(-2) !== "solid") {
        easy = 0;
        changed.set(`${x},${y - 2},${z}`, "solid");
      }
      y--;
    }
  }
  return changed;
}
