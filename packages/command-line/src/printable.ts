/** A value as one line without control characters, so that users' text cannot steer the terminal. */
export function printable(value: unknown): string {
  const text = typeof value === 'object' && value !== null ? JSON.stringify(value) : String(value ?? '-');
  return text.replace(/\p{Cc}/gu, ' ');
}
