/** About what an embedding model takes in well. */
const CHUNK_LENGTH = 1_500;

/** Splits a text between lines. A line is never cut, so a long one is a chunk of its own. */
export function chunkText(text: string): string[] {
  const chunks: string[] = [];
  for (const line of text.split('\n')) {
    const last = chunks.at(-1);
    if (last !== undefined && last.length + line.length < CHUNK_LENGTH) chunks[chunks.length - 1] = `${last}\n${line}`;
    else chunks.push(line);
  }
  return chunks;
}

/** What stands for an oversized chunk in search. */
export function openingOf(chunk: string): string {
  return chunk.slice(0, CHUNK_LENGTH).toWellFormed();
}
