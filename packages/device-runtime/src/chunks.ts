/** About what an embedding model takes in well. */
const CHUNK_LENGTH = 1_500;

/** Splits a text between lines. Of a line that is too long, the opening stands for the whole. */
export function chunkText(text: string): string[] {
  const chunks: string[] = [];
  for (const line of text.split('\n')) {
    const last = chunks.at(-1);
    if (last !== undefined && last.length + line.length < CHUNK_LENGTH) chunks[chunks.length - 1] = `${last}\n${line}`;
    else chunks.push(line.slice(0, CHUNK_LENGTH).toWellFormed());
  }
  return chunks;
}
