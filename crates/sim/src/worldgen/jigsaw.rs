//! Jigsaw assembly. As in the game, a piece that does not fit is left out in silence.

use std::collections::VecDeque;

use rand::seq::SliceRandom;
use twinec_game::compound;
use twinec_game::nbt::Nbt;
use twinec_game::{Area, Id};

use super::dice::Dice;
use super::pieces::{Connector, Options, Piece};
use super::{Pose, corner_of};
use crate::blocks::Side;
use crate::geometry::{BlockPos, offset};
use crate::world::DimensionId;
use crate::{OrFail, Run, Sim, Stop, unsupported};

/// Where pieces may still go: inside a box, and outside those already taken.
struct Space {
    bounds: Area,
    taken: Vec<Area>,
}

/// Where and how far a structure grows.
pub(crate) struct Start<'s> {
    pub pool: Id,
    /// The jigsaw of the first piece that is put at `pos`.
    pub anchor: Option<Id>,
    pub pos: BlockPos,
    pub depth: i32,
    pub heightmap: Option<&'s str>,
    /// Sideways and up or down.
    pub reach: [i32; 2],
}

impl<'a> Sim<'a> {
    /// With `is_natural`, only in the structure's biomes. False if it does not start.
    pub(crate) fn place_structure(
        &mut self,
        id: &Id,
        dimension: DimensionId,
        chunk: [i32; 2],
        is_natural: bool,
    ) -> Run<bool> {
        self.start_structure(id, dimension, chunk, is_natural.then_some(self.seed as i64))
    }

    /// World generation gives its seed.
    pub(super) fn start_structure(
        &mut self,
        id: &Id,
        dimension: DimensionId,
        chunk: [i32; 2],
        seed: Option<i64>,
    ) -> Run<bool> {
        let (is_natural, seed) = (seed.is_some(), seed.unwrap_or(self.seed as i64));
        let structure = self.data.need("worldgen/structure", id)?;
        if structure.name("type") != Some("jigsaw") || structure.flag("use_expansion_hack") == Some(true) {
            return unsupported(format!("the kind or the options of the structure `{id}`"));
        }
        let reach = structure.get("max_distance_from_center").unwrap_or(structure);
        let start = Start {
            pool: structure.id("start_pool").or_fail("the structure has no start pool")?,
            anchor: structure.id("start_jigsaw_name"),
            pos: corner_of(
                chunk,
                self.height(structure.get("start_height"), dimension, &mut Dice::of_chunk(seed, chunk))?,
            ),
            depth: structure.int("size").unwrap_or(0),
            heightmap: structure.name("project_start_to_heightmap"),
            reach: reach
                .as_i32()
                .map_or([reach.int("horizontal").unwrap_or(80), reach.int("vertical").unwrap_or(4064)], |both| {
                    [both; 2]
                }),
        };
        let (mut options, mut dice) = (Options::default(), Dice::of_block(seed, start.pos));
        structure.each("pool_aliases").iter().try_for_each(|binding| options.bind_alias(binding, &mut dice))?;
        if let Some(padding) = structure.get("dimension_padding") {
            options.padding = ["bottom", "top"].map(|end| padding.as_i32().or(padding.int(end)).unwrap_or(0));
        }
        let pieces = self.assemble(&start, &options, dimension)?;
        let Some(Area { min, max }) = pieces.first().map(Piece::bounds) else { return Ok(false) };
        let biome = self.world[dimension].biome([min[0].midpoint(max[0]), min[1] + 1, min[2].midpoint(max[2])]).clone();
        if is_natural && !structure.get("biomes").is_some_and(|biomes| self.is_in_set("worldgen/biome", biomes, &biome))
        {
            return Ok(false);
        }
        // Only world generation records a structure; `place` just builds it.
        self.world
            .structures
            .extend(pieces.iter().filter(|_| is_natural).map(|piece| (id.clone(), dimension, piece.bounds())));
        // World generation passes over a piece that lies wholly outside the world, or in its lowest layer.
        let heights = self.world[dimension].heights.clone();
        let is_inside = |Area { min, max }| max[1] > heights.start && min[1] < heights.end;
        let mut placed = pieces.iter().filter(|piece| !is_natural || is_inside(piece.bounds()));
        placed.try_for_each(|piece| self.place_piece(piece, dimension)).map(|()| true)
    }

    pub(crate) fn place_jigsaw(&mut self, start: &Start, dimension: DimensionId) -> Run<bool> {
        let pieces = self.assemble(start, &Options::default(), dimension)?;
        pieces.iter().try_for_each(|piece| self.place_piece(piece, dimension)).map(|()| !pieces.is_empty())
    }

    /// A pool's elements in a random order, each as often as its weight, and its fallback.
    fn shuffled_pool(&mut self, pool: Option<Id>) -> Run<(Vec<&'a Nbt>, Option<Id>)> {
        let found =
            pool.filter(|pool| pool.short() != "empty").map(|pool| self.data.need("worldgen/template_pool", &pool));
        let Some(pool) = found.filter(|found| !matches!(found, Err(Stop::Failed(_)))).transpose()? else {
            return Ok((Vec::new(), None));
        };
        let copies = |entry: &'a Nbt| {
            std::iter::repeat_n(entry.get("element"), entry.int("weight").unwrap_or(1).clamp(0, 150) as usize)
        };
        let mut elements: Vec<_> = pool.each("elements").iter().flat_map(copies).flatten().collect();
        elements.shuffle(&mut self.rng);
        Ok((elements, pool.id("fallback")))
    }

    /// `None` for the empty element.
    fn piece(&mut self, element: &'a Nbt, pose: Pose) -> Run<Option<Piece<'a>>> {
        let shape = element.each("elements").first().unwrap_or(element);
        let template = match (shape.name("element_type").unwrap_or_default(), shape.id("location")) {
            ("empty_pool_element", _) => return Ok(None),
            ("feature_pool_element", _) => None,
            _ if element.name("projection") != Some("rigid") => return unsupported("pieces that follow the terrain"),
            (_, location) => Some(self.template(&location.or_fail("the element has no location")?)?),
        };
        Ok(Some(Piece { element, template, pose }))
    }

    fn assemble(&mut self, start: &Start, options: &Options, dimension: DimensionId) -> Run<Vec<Piece<'a>>> {
        let (elements, _) = self.shuffled_pool(Some(options.pool(start.pool.clone())))?;
        let pose = Pose { turns: self.random_int(0, 3) as usize, ..Pose::at(start.pos) };
        let first =
            elements.first().filter(|_| start.depth > 0).map(|element| self.piece(element, pose)).transpose()?;
        let Some(mut first) = first.flatten() else { return Ok(Vec::new()) };
        if let Some(anchor) = &start.anchor {
            let Some(found) = first.connectors().into_iter().find(|each| each.nbt.id("name").as_ref() == Some(anchor))
            else {
                return Ok(Vec::new());
            };
            first.pose.origin = std::array::from_fn(|axis| 2 * start.pos[axis] - found.pos[axis]);
        }
        let Area { min, max } = first.bounds();
        let mut middle = [min[0].midpoint(max[0]), first.pose.origin[1], min[2].midpoint(max[2])];
        middle[1] += start.heightmap.map_or(0, |heightmap| self.surface(dimension, middle, heightmap));
        // The bottom layer lands one below the start height.
        first.pose.origin[1] = middle[1] - 1;
        let ([sideways, vertical], world) = (start.reach, &self.world[dimension].heights);
        let heights = world.start + options.padding[0]..world.end - options.padding[1];
        // Only with padding is the first piece held to the world's height.
        let Area { min, max } = first.bounds();
        if options.padding != [0; 2] && !(heights.contains(&min[1]) && heights.contains(&max[1])) {
            return Ok(Vec::new());
        }
        let mut bounds = Area::new(
            offset(middle, [-sideways, -vertical, -sideways]),
            offset(middle, [sideways, vertical, sideways]),
        );
        (bounds.min[1], bounds.max[1]) = (bounds.min[1].max(heights.start), bounds.max[1].min(heights.end - 1));

        let mut spaces = vec![Space { bounds, taken: vec![first.bounds()] }];
        let (mut pieces, mut queue) = (vec![first], VecDeque::from([(0, 0, 0, 0)]));
        while let Some((parent, outside, depth, _)) = queue.pop_front() {
            let (around, mut connectors) = (pieces[parent].bounds(), pieces[parent].connectors());
            connectors.shuffle(&mut self.rng);
            connectors.sort_by_key(|each| -each.nbt.int("selection_priority").unwrap_or(0));
            spaces.push(Space { bounds: around, taken: Vec::new() });
            for connector in connectors {
                let target = offset(connector.pos, Side::named(&connector.front).map_or([0; 3], Side::step));
                // A connector that points into its own piece builds inside it.
                let space = if around.contains(target) { spaces.len() - 1 } else { outside };
                let pool = connector.nbt.id("pool").map(|pool| options.pool(pool));
                let Some(piece) = self.attach(&connector, pool, target, &spaces[space], depth < start.depth)? else {
                    continue;
                };
                spaces[space].taken.push(piece.bounds());
                pieces.push(piece);
                let priority = connector.nbt.int("placement_priority").unwrap_or(0);
                if depth < start.depth {
                    queue.insert(
                        queue.partition_point(|(.., other)| *other >= priority),
                        (pieces.len() - 1, space, depth + 1, priority),
                    );
                }
            }
        }
        Ok(pieces)
    }

    /// The first piece that fits. Once the depth is used up, only the fallback pool is tried.
    fn attach(
        &mut self,
        connector: &Connector,
        pool: Option<Id>,
        target: BlockPos,
        space: &Space,
        has_depth: bool,
    ) -> Run<Option<Piece<'a>>> {
        let (own, fallback) = self.shuffled_pool(pool)?;
        for element in own.into_iter().filter(|_| has_depth).chain(self.shuffled_pool(fallback)?.0) {
            let Some(unturned) = self.piece(element, Pose::at([0; 3]))? else { return Ok(None) };
            if !unturned.has_connector(connector.nbt.name("target")) {
                continue;
            }
            let mut turns = [0, 1, 2, 3];
            turns.shuffle(&mut self.rng);
            for turns in turns {
                let mut piece = Piece { pose: Pose { turns, ..unturned.pose }, ..unturned.clone() };
                let (mut connectors, unmoved) = (piece.connectors(), piece.bounds());
                connectors.shuffle(&mut self.rng);
                for other in connectors.iter().filter(|other| connector.takes(other)) {
                    piece.pose.origin = offset(target, other.pos.map(|n| -n));
                    let bounds = unmoved.moved(piece.pose.origin);
                    if space.bounds.holds(bounds) && !space.taken.iter().any(|taken| taken.meets(bounds)) {
                        return Ok(Some(piece));
                    }
                }
            }
        }
        Ok(None)
    }

    fn place_piece(&mut self, piece: &Piece<'a>, dimension: DimensionId) -> Run {
        let element = piece.element;
        if element.name("element_type") == Some("list_pool_element") {
            return element.each("elements").iter().try_for_each(|part| {
                self.piece(part, piece.pose)?.map_or(Ok(()), |part| self.place_piece(&part, dimension))
            });
        }
        let Some(template) = &piece.template else {
            return self.place_with_placement(element.get("feature").unwrap_or(element), dimension, piece.pose.origin);
        };
        let ignored = Nbt::list(
            ["structure_block", "air"]
                .into_iter()
                .take(if element.name("element_type") == Some("legacy_single_pool_element") { 2 } else { 1 }),
        );
        let mut processors = vec![
            compound! { "processor_type" => "block_ignore", "blocks" => ignored }.into(),
            compound! { "processor_type" => "jigsaw_replacement" }.into(),
        ];
        if let Some(own) = element.get("processors").filter(|own| own.as_name() != Some("empty")) {
            let own = self.data.inline("worldgen/processor_list", own)?;
            processors.extend_from_slice(own.get("processors").unwrap_or(own).one_or_many());
        }
        self.place_template(template, dimension, &piece.pose, &processors, false)
    }
}
