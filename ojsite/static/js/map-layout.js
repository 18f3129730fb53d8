// Lay a category out in columns, each topic to the right of its prerequisites. The same topics give the same picture.

export const BOX = { width: 136, height: 48 };
const COLUMN = 184;
const ROW = 60;
const LANE = 18; // what an arrow takes of a column that it only passes through
const MARGIN = 20;

/** `needs` maps each name to those that come directly before it; `outside` are the names from other categories. */
export function layOut(needs, outside) {
  const nodes = new Map([...needs.keys()].map((name) => [name, { name, size: ROW, before: [], after: [] }]));
  const depth = (name) => (nodes.get(name).column ??= Math.max(-1, ...needs.get(name).map(depth)) + 1);
  for (const name of needs.keys()) depth(name);
  for (const name of outside) {
    const users = [...needs.keys()].filter((other) => needs.get(other).includes(name));
    nodes.get(name).column = Math.min(...users.map(depth)) - 1;
  }

  const lanes = new Map(); // arrows from one topic share theirs
  const arrows = [...needs].flatMap(([name, earlier]) => earlier.map((source) => {
    const path = [nodes.get(source)];
    for (let column = depth(source) + 1; column < depth(name); column++) {
      const key = `${column} ${source}`;
      if (!lanes.has(key)) lanes.set(key, { column, size: LANE, before: [], after: [] });
      path.push(lanes.get(key));
    }
    path.push(nodes.get(name));
    for (const [index, stop] of path.slice(1).entries()) {
      stop.before.push(path[index]);
      path[index].after.push(stop);
    }
    return path;
  }));

  const stops = [...nodes.values(), ...lanes.values()];
  const columns = [];
  for (const stop of stops) (columns[stop.column] ??= []).push(Object.assign(stop, { y: 0 }));
  for (const side of ["before", "after", "before", "after", "before"]) {
    for (const column of side === "before" ? columns : columns.toReversed()) settle(column, side);
  }
  const top = Math.min(...stops.map(({ y, size }) => y - size / 2));
  for (const stop of stops) Object.assign(stop, { x: MARGIN + BOX.width / 2 + stop.column * COLUMN, y: MARGIN + stop.y - top });
  const width = 2 * MARGIN + BOX.width + (columns.length - 1) * COLUMN;
  return { nodes, arrows, width, height: MARGIN + Math.max(...stops.map(({ y, size }) => y + size / 2)) };
}

const mean = (numbers) => numbers.reduce((sum, number) => sum + number) / numbers.length;

/** Put each stop as near to its neighbours on one side as the others allow: stops that would overlap move as a block. */
function settle(column, side) {
  for (const stop of column) stop.wish = stop[side].length ? mean(stop[side].map(({ y }) => y)) : stop.y;
  column.sort((one, other) => one.wish - other.wish);
  const blocks = [];
  for (const stop of column) {
    let block = packed([stop]);
    while (blocks.length && blocks.at(-1).end > block.start) block = packed([...blocks.pop().stops, ...block.stops]);
    blocks.push(block);
  }
}

function packed(stops) {
  let size = 0;
  const offsets = stops.map((stop) => (size += stop.size) - stop.size / 2);
  const start = mean(stops.map((stop, index) => stop.wish - offsets[index]));
  for (const [index, stop] of stops.entries()) stop.y = start + offsets[index];
  return { stops, start, end: start + size };
}
