import type { FileHandle } from 'node:fs/promises';
import { promisify } from 'node:util';
import { constants, crc32, deflateRaw } from 'node:zlib';

/** So many blocks are compressed at once. Their source may write over a block after giving that many more. */
export const BLOCKS_IN_HAND = 2;

// The lowest level is several times faster than the default, for a file about a third larger. A block that ends on a
// byte can simply be followed by the next.
const DEFLATE = { level: 1, finishFlush: constants.Z_SYNC_FLUSH, chunkSize: 2 ** 18 };
const LAST_BLOCK = Buffer.of(3, 0);
const [DEFLATED, UTF8_NAMES, FIRST_OF_1980] = [8, 0x800, 0x21];
const [PLAIN_VERSION, ZIP64_VERSION] = [20, 45];
const MAX_32 = 0xffff_ffff;

const deflate = promisify(deflateRaw);

type Field = [bytes: 2 | 4 | 8, value: number];

interface Entry {
  name: Buffer;
  offset: number;
  checksum: number;
  packed: number;
  size: number;
}

function record(...fields: Field[]): Buffer {
  return Buffer.concat(
    fields.map(([bytes, value]) => {
      const field = Buffer.alloc(8);
      field.writeBigUInt64LE(BigInt(value));
      return field.subarray(0, bytes);
    }),
  );
}

/** What a local header and the directory both say. */
function description({ name, checksum, packed, size }: Entry, version: number, extraBytes: number): Buffer {
  const method = record([2, version], [2, UTF8_NAMES], [2, DEFLATED], [2, 0], [2, FIRST_OF_1980]);
  return Buffer.concat([method, record([4, checksum], [4, packed], [4, size], [2, name.length], [2, extraBytes])]);
}

const localHeader = (entry: Entry): Buffer =>
  Buffer.concat([record([4, 0x04034b50]), description(entry, PLAIN_VERSION, 0), entry.name]);

function directoryHeader(entry: Entry): Buffer {
  const isFar = entry.offset >= MAX_32;
  const extra = isFar ? record([2, 1], [2, 8], [8, entry.offset]) : record();
  return Buffer.concat([
    record([4, 0x02014b50], [2, ZIP64_VERSION]),
    description(entry, isFar ? ZIP64_VERSION : PLAIN_VERSION, extra.length),
    record([2, 0], [2, 0], [2, 0], [4, 0], [4, Math.min(entry.offset, MAX_32)]),
    entry.name,
    extra,
  ]);
}

function directoryEnd(count: number, start: number, bytes: number): Buffer {
  const zip64 = [
    record([4, 0x06064b50], [8, 44], [2, ZIP64_VERSION], [2, ZIP64_VERSION], [4, 0], [4, 0]),
    record([8, count], [8, count], [8, bytes], [8, start]),
    record([4, 0x07064b50], [4, 0], [8, start + bytes], [4, 1]),
  ];
  const end = record([4, 0x06054b50], [4, 0], [2, count], [2, count], [4, bytes], [4, Math.min(start, MAX_32)], [2, 0]);
  return Buffer.concat([...(start >= MAX_32 ? zip64 : []), end]);
}

/** yazl took half as much CPU time again (2.8 s against 1.8 s for 314 MB of sheet), and compresses on one thread. */
export class ZipWriter {
  readonly #file: FileHandle;
  readonly #entries: Entry[] = [];
  #end: number;

  /** `start` leaves room before the archive. */
  constructor(file: FileHandle, start = 0) {
    this.#file = file;
    this.#end = start;
  }

  /** The content must be under 4 GB. The archive may be larger. */
  async add(name: string, blocks: Iterable<Buffer> | AsyncIterable<Buffer>): Promise<void> {
    const entry = { name: Buffer.from(name), offset: this.#end, checksum: 0, packed: 0, size: 0 };
    const start = (this.#end += localHeader(entry).length);
    const inHand: Promise<Buffer>[] = [];
    for await (const block of blocks) {
      entry.checksum = crc32(block, entry.checksum);
      entry.size += block.length;
      const oldest = inHand.length === BLOCKS_IN_HAND ? await inHand.shift() : undefined;
      inHand.push(deflate(block, DEFLATE));
      if (oldest) await this.#append(oldest);
    }
    await this.#append(Buffer.concat([...(await Promise.all(inHand)), LAST_BLOCK]));
    entry.packed = this.#end - start;
    if (entry.size >= MAX_32) throw new Error(`${name} is too large for a workbook`);
    await this.#write(localHeader(entry), entry.offset);
    this.#entries.push(entry);
  }

  async finish(): Promise<void> {
    const directory = Buffer.concat(this.#entries.map(directoryHeader));
    await this.#append(Buffer.concat([directory, directoryEnd(this.#entries.length, this.#end, directory.length)]));
  }

  async #append(bytes: Buffer): Promise<void> {
    await this.#write(bytes, this.#end);
    this.#end += bytes.length;
  }

  async #write(bytes: Buffer, position: number): Promise<void> {
    // A disk that is filling up takes a part, and says so only when asked for the rest.
    for (let done = 0; done < bytes.length;)
      done += (await this.#file.write(bytes, done, bytes.length - done, position + done)).bytesWritten;
  }
}
