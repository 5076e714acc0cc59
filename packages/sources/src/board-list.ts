// Reads a list of boards as people save it: bare URLs, or a table with any of the usual separators.
import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { RefusedError } from '@jobcache/observation-schema';
import { CsvError, type Info, type Options, parse } from 'csv-parse/sync';

export interface ListedBoard {
  /** Counts from 1. */
  line: number;
  url: string;
  name?: string;
  company?: string;
  /** Why the line cannot be read. */
  problem?: string;
}

interface Row {
  line: number;
  /** Absent if the line's quotes do not match. */
  cells?: string[];
}

interface Table {
  delimiter: string;
  /** Without a header the columns are `url`, `name` and `company`. */
  header?: { line: number; names: string[] };
}

export const MAX_LIST_LINES = 100_000;
const DELIMITERS = ['\t', ';', ',', '|'];
const COLUMNS = ['url', 'name', 'company'];
const OTHER_NAMES: Record<string, string> = {
  link: 'url',
  address: 'url',
  website: 'url',
  employer: 'company',
  companyname: 'company',
};
/** A title may stand above the header. */
const MAX_LINES_ABOVE_HEADER = 10;
const SKIPPED_LINE = /^\s*(?:$|#|"?sep=.{1,2}\s*$)/i;
/** How `.xlsx` and `.xls` files start. */
const SPREADSHEETS = ['PK\x03\x04', 'ÐÏ\x11à'];

/** By its byte order mark, else as UTF-8, else as Windows writes it. */
export function decodeList(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, isUtf8(bytes) ? 'utf-8' : 'windows-1252');
}

function columnOf(cell: string): string {
  const name = cell.toLowerCase().replace(/[^a-z./]/g, '');
  return /^(?:board|careers?|jobs?|source)?(?:page)?urls?$/.test(name) ? 'url' : (OTHER_NAMES[name] ?? name);
}

function csvOptions(delimiter: string): Options {
  return { delimiter, record_delimiter: '\n', relax_column_count: true, skip_empty_lines: true, trim: true };
}

function cellsOf(line: string, delimiter: string): string[] | undefined {
  try {
    return parse(line, { ...csvOptions(delimiter), relax_quotes: true })[0] ?? [];
  } catch (error) {
    if (error instanceof CsvError) return undefined;
    throw error;
  }
}

function findTable(lines: string[]): Table {
  const filled = lines.flatMap((text, index) => (text ? { text, line: index + 1 } : []));
  for (const { text, line } of filled.slice(0, MAX_LINES_ABOVE_HEADER)) {
    const headers = DELIMITERS.map((delimiter) => ({
      delimiter,
      names: cellsOf(text, delimiter)?.map(columnOf) ?? [],
    }));
    const [best] = headers.filter(({ names }) => names.includes('url')).sort((a, b) => b.names.length - a.names.length);
    if (best) return { delimiter: best.delimiter, header: { line, names: best.names } };
  }
  // A comma in a URL's query, or the semicolon of a session id, parts no columns.
  const plain = filled.map(({ text }) =>
    text.replace(/;jsessionid=|\?\S*(?=\s|$)/gi, (part) => (/[,;|]\p{Lu}/u.test(part) ? part : '')),
  );
  const counts = DELIMITERS.map((delimiter) => plain.filter((text) => text.includes(delimiter)).length);
  const most = Math.max(...counts);
  return { delimiter: (most > 0 && DELIMITERS[counts.indexOf(most)]) || '\t' };
}

/** A quoted cell may hold line breaks. Where quotes do not match, each line stands alone, so that one spoils no other. */
function rowsOf(lines: string[], delimiter: string): Row[] {
  try {
    const parsed: unknown = parse(lines.join('\n'), { ...csvOptions(delimiter), info: true });
    return (parsed as { record: string[]; info: Info }[]).map(({ record, info }) => ({
      line: info.lines - record.join('').split('\n').length + 1,
      cells: record,
    }));
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return lines.map((text, index) => ({ line: index + 1, cells: cellsOf(text, delimiter) }));
  }
}

/** One for each line that is not blank, a comment or the header. */
export function readBoardList(text: string): ListedBoard[] {
  if (SPREADSHEETS.some((start) => text.startsWith(start)) || text.includes('\0')) {
    throw new RefusedError('invalid_request', 'The file is not text. Save it as CSV in UTF-8', 'text');
  }
  const written = text.replace(/^\ufeff/, '').split(/\r\n?|\n/);
  if (written.length > MAX_LIST_LINES + 1) {
    throw new RefusedError('invalid_request', `The list has over ${MAX_LIST_LINES} lines. Import it in parts`, 'text');
  }
  const lines = written.map((line) => (SKIPPED_LINE.test(line) ? '' : line));
  const { delimiter, header } = findTable(lines);
  const names = header?.names ?? COLUMNS;
  const isAboveHeader = (index: number): boolean => index < (header?.line ?? 0) && !lines[index]?.includes('://');
  return rowsOf(
    lines.map((line, index) => (isAboveHeader(index) ? '' : line)),
    delimiter,
  ).flatMap(({ line, cells }): ListedBoard | [] => {
    if (!cells) return { line, url: lines[line - 1] ?? '', problem: 'A quote on this line is not closed' };
    const values = cells.map((cell) => cell.replace(/\s+/g, ' ').trim());
    // Lists that were put together repeat their header.
    if (!values.some(Boolean) || (header && values.map(columnOf).join() === names.join())) return [];
    // A lone column is a URL, commas and all.
    const [url = '', name, company] =
      names.length === 1
        ? [values.join(delimiter)]
        : COLUMNS.map((column) => values[names.indexOf(column)] || undefined);
    if (names.length > 1 && values.slice(names.length).some(Boolean)) {
      return {
        line,
        url,
        problem: `The line has more than ${names.length} columns. Put quotes around a value that holds "${delimiter}"`,
      };
    }
    return url ? { line, url, name, company } : { line, url, problem: 'The line has no URL' };
  });
}
