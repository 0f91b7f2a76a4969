// Reads a pack's `data` folder, and joins a tower's templates by their jigsaws.
import { readdirSync, readFileSync } from "node:fs";
import { NbtFile } from "deepslate";

/** @typedef {[number, number, number]} Pos */
/** @typedef {"air" | "solid" | "ladder" | "water" | "lava"} Body */
/** @typedef {{ blocks: Map<string, Body>, porch: Pos, trail?: Pos }} Tower Positions count from its start. */
/** @typedef {{ pos: Pos, name: string, target: string, pool: string, front: string, top: string }} Joint */
/** @typedef {{ height: number, blocks: [Pos, string][], joints: Joint[], trail?: Pos }} Template */

const CLOCKWISE = ["north", "east", "south", "west"];
/** @type {Record<string, Pos>} */
const STEPS = {
  north: [0, 0, -1],
  east: [1, 0, 0],
  south: [0, 0, 1],
  west: [-1, 0, 0],
  up: [0, 1, 0],
  down: [0, -1, 0],
};
/** @type {Record<string, Body>} */
const BODIES = { "minecraft:air": "air", "minecraft:cave_air": "air", "minecraft:ladder": "ladder" };

/** @type {(pos: Pos, turns: number) => Pos} */
export const turn = ([x, y, z], turns) => (turns === 0 ? [x, y, z] : turn([-z, y, x], turns - 1));
/** @type {(pos: Pos, by: Pos, sign?: number) => Pos} */
const moved = ([x, y, z], [dx, dy, dz], sign = 1) => [x + sign * dx, y + sign * dy, z + sign * dz];

export class Pack {
  /** @type {Map<string, any>} */
  #cache = new Map();

  /** @param {string} folder */
  constructor(folder) {
    this.folder = folder;
  }

  /** @type {<T>(key: string, make: () => T) => T} */
  #once(key, make) {
    if (!this.#cache.has(key)) this.#cache.set(key, make());
    return this.#cache.get(key);
  }

  /** @type {(registry: string, id: string, ending: string) => Buffer} */
  #read(registry, id, ending) {
    return readFileSync(`${this.folder}/${id.replace(":", `/${registry}/`)}.${ending}`);
  }

  /** @type {(registry: string, id: string) => any} */
  json(registry, id) {
    return this.#once(`${registry} ${id}`, () => JSON.parse(this.#read(registry, id, "json").toString()));
  }

  /** @type {(registry: string) => [string, unknown][]} Vanilla's entries. */
  all(registry) {
    const files = readdirSync(`${this.folder}/minecraft/${registry}`, { recursive: true, encoding: "utf8" });
    const names = files.filter((file) => file.endsWith(".json")).map((file) => file.slice(0, -5));
    return names.map((name) => [name, this.json(registry, `minecraft:${name}`)]);
  }

  /** @type {(id: string) => Template} */
  #template(id) {
    return this.#once(id, () => {
      /** @type {any} */
      const { size, palette, blocks, entities } = NbtFile.read(
        this.#read("structure", id, "nbt"),
      ).root.toSimplifiedJson();
      /** @type {Template} */
      const template = { height: size[1], blocks: [], joints: [] };
      for (const { pos, state, nbt } of blocks) {
        const block = nbt?.final_state ?? palette[state].id;
        if (block !== "minecraft:structure_void") template.blocks.push([pos, block.split("[")[0]]);
        const [front, top] = palette[state].properties?.orientation?.split("_") ?? [];
        if (nbt?.final_state) template.joints.push({ ...nbt, pos, front, top });
      }
      for (const { blockPos, nbt } of entities) if (nbt.data?.kind === "trail") template.trail = blockPos;
      return template;
    });
  }

  /** @type {(pool: string) => Template[]} Those of its fallbacks too. Of layered templates, the lowest. */
  #templates(pool) {
    if (pool === "minecraft:empty") return [];
    /** @type {{ elements: any[], fallback: string }} */
    const { elements, fallback } = this.json("worldgen/template_pool", pool);
    const own = elements.map(({ element }) => this.#template((element.elements?.[0] ?? element).location));
    return [...own, ...this.#templates(fallback)];
  }

  /**
   * The structure with the first plan that fits between two heights, counted from its start.
   * @type {(id: string, lowest: number, highest: number) => Tower | undefined}
   */
  tower(id, lowest, highest) {
    /** @type {{ start_pool: string, pool_aliases: { alias: string, target: string }[] }} */
    const { start_pool, pool_aliases } = this.json("worldgen/structure", id);
    /** @type {{ template: Template, origin: Pos, turns: number }[]} */
    const pieces = [{ template: this.#templates(start_pool)[0], origin: [0, 0, 0], turns: 0 }];
    /** @type {Pos | undefined} */
    let porch;
    for (const { template, origin, turns } of pieces) {
      for (const plug of template.joints) {
        const pool = pool_aliases.find(({ alias }) => alias === plug.pool)?.target ?? plug.pool;
        const meeting = moved(origin, turn(moved(plug.pos, STEPS[plug.front]), turns));
        // The sign hangs three blocks over the porch, and its own jigsaw one higher.
        if (plug.target.includes("/label/")) porch = moved(meeting, [0, -4, 0]);
        for (const next of this.#templates(pool)) {
          const socket = next.joints.find(({ name }) => name === plug.target);
          if (!socket) continue;
          const [from, to] = [socket, plug].map(({ front, top }) => CLOCKWISE.indexOf(top === "up" ? front : top));
          const turned = (turns + to - from + (plug.top === "up" ? 6 : 4)) % 4;
          const corner = moved(meeting, turn(socket.pos, turned), -1);
          if (corner[1] < lowest || corner[1] + next.height - 1 > highest) continue;
          pieces.push({ template: next, origin: corner, turns: turned });
          break;
        }
      }
    }
    const build = () => {
      /** @type {Map<string, Body>} */
      const blocks = new Map();
      for (const { template, origin, turns } of pieces) {
        for (const [pos, block] of template.blocks) {
          blocks.set(moved(origin, turn(pos, turns)).join(), BODIES[block] ?? "solid");
        }
      }
      return blocks;
    };
    const [trail] = pieces.flatMap(({ template, origin }) => (template.trail ? [moved(origin, template.trail)] : []));
    return porch && { porch, trail, blocks: this.#once(`${id} ${pieces.length} ${pieces[1].template.height}`, build) };
  }
}
