// Put files into a zip, uncompressed. The result only refers to them, so their size costs no memory.
// There is no Zip64: it takes fewer than 65,536 files, and less than 4 GiB.

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
  return value;
});
const PIECE_BYTES = 4 << 20;
const [VERSION, UTF8_NAMES, STORED, MIDNIGHT, FIRST_DAY] = [20, 0x800, 0, 0, 0x21];

async function crc32(file) {
  let crc = -1;
  for (let start = 0; start < file.size; start += PIECE_BYTES) {
    const bytes = new Uint8Array(await file.slice(start, start + PIECE_BYTES).arrayBuffer());
    for (let at = 0; at < bytes.length; at++) crc = CRC_TABLE[(crc ^ bytes[at]) & 255] ^ (crc >>> 8);
  }
  return ~crc;
}

const two = (...values) => values.flatMap((value) => [value & 255, (value >>> 8) & 255]);
const four = (...values) => values.flatMap((value) => two(value, value >>> 16));

/** Each entry is a path and a file. */
export async function zip(name, entries) {
  const [parts, directory] = [[], []];
  let offset = 0;
  for (const [path, file] of entries) {
    const text = new TextEncoder().encode(path);
    const sizes = four(await crc32(file), file.size, file.size);
    const facts = [...two(VERSION, UTF8_NAMES, STORED, MIDNIGHT, FIRST_DAY), ...sizes, ...two(text.length, 0)];
    const header = Uint8Array.of(...four(0x04034b50), ...facts, ...text);
    const listing = [...four(0x02014b50), ...two(VERSION), ...facts, ...two(0, 0, 0), ...four(0, offset), ...text];
    parts.push(header, file);
    directory.push(Uint8Array.from(listing));
    offset += header.length + file.size;
  }
  const listed = new Blob(directory);
  const end = [...four(0x06054b50), ...two(0, 0, entries.length, entries.length), ...four(listed.size, offset), 0, 0];
  return new File([...parts, listed, Uint8Array.from(end)], name);
}
