import type { Socket } from 'node:net';
import { InputError } from '../../input-error.ts';
import { MAX_FILE_BYTES, refuseLargeFile } from '../../limits.ts';
import { startGit } from './run.ts';

type ReadBlob = (id: string, path: string) => Promise<Uint8Array>;
/** The bytes are left out of a blob that is too large to keep. */
type Reply = { readonly size: number; readonly bytes: Uint8Array } | 'missing';

/** Reads blobs through one `git cat-file --batch`, which starts on the first read and never holds the process open. */
export function createBlobReader(folder: string): ReadBlob {
  let batch: ReturnType<typeof startBatch> | undefined;
  return async (id, path) => {
    const reply = await (batch ??= startBatch(folder))(id);
    if (reply === 'missing') {
      throw new InputError(
        `Git does not have the contents of ${path}. In a partial clone, check that commit out once.`,
      );
    }
    refuseLargeFile(path, reply.size);
    return reply.bytes;
  };
}

function startBatch(folder: string): (id: string) => Promise<Reply> {
  const git = startGit(folder, 'cat-file', '--batch');
  const output = git.stdout as Socket;
  const replies = parseReplies(output);
  let waiting = 0;
  // If git dies its output ends, and that answers every read.
  git.on('error', () => {}).unref();
  git.stdin.on('error', () => {});

  return async (id) => {
    if (waiting++ === 0) output.ref();
    git.stdin.write(`${id}\n`);
    // Git answers in order, and a generator serves its callers in order.
    const { value } = await replies.next();
    if (--waiting === 0) output.unref();
    return value ?? 'missing';
  };
}

/** Each reply is a line, `ID TYPE SIZE` or `ID missing`; after the former come the bytes and a line feed. */
async function* parseReplies(output: AsyncIterable<Buffer>): AsyncGenerator<Reply, undefined> {
  let header = '';
  let body: { size: number; left: number; parts: Buffer[] } | undefined;
  for await (let chunk of output) {
    while (chunk.length > 0) {
      const part = chunk.subarray(0, body ? body.left : chunk.indexOf('\n') + 1 || chunk.length);
      chunk = chunk.subarray(part.length);
      if (body) {
        if (body.size <= MAX_FILE_BYTES) body.parts.push(part);
        if ((body.left -= part.length) > 0) continue;
        yield { size: body.size, bytes: Buffer.concat(body.parts).subarray(0, -1) };
        body = undefined;
      } else if ((header += part.toString()).endsWith('\n')) {
        const size = Number(header.split(' ')[2]);
        header = '';
        if (Number.isNaN(size)) yield 'missing';
        else body = { size, left: size + 1, parts: [] };
      }
    }
  }
}
