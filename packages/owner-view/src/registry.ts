import { type Dir, opendirSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import * as v from 'valibot';
import { bindingSchema, type OwnerBinding, parseObject, readText } from './owner-files.js';
import { attempt, OwnerRefusal } from './refusal.js';

const MAX_RECEIPT_BYTES = 16_384;
const REMOTE_VERSION = 2;

export interface ScanBounds {
  entries: number;
  receipts: number;
}

const SCAN_BOUNDS: ScanBounds = { entries: 65_536, receipts: 4096 };

export interface Registry {
  receipts: OwnerBinding[];
  /** The text of each receipt that could be read but not understood. */
  damaged: string[];
  gaps: Set<string>;
  /** False if a bound or an error kept part of the directory out of sight. */
  complete: boolean;
}

export const defaultOwnerOf = (ownerRoot: string): string => join(ownerRoot, 'state.json');

/** One name for each owner: parent directories are resolved, the file itself is not. */
export function canonicalOwnerPath(path: string): string {
  try {
    return join(realpathSync.native(dirname(path)), basename(path));
  } catch {
    return path;
  }
}

function listReceipts(directory: string, bounds: ScanBounds): { names: string[]; gap?: string } {
  const names: string[] = [];
  let listing: Dir | undefined;
  try {
    listing = opendirSync(directory);
    for (let seen = 0, entry = listing.readSync(); entry; entry = listing.readSync()) {
      if (++seen > bounds.entries) return { names, gap: 'factory_directory_scan_truncated' };
      // Lock sidecars end in .lock, and use up none of the receipt bound.
      if (!entry.name.endsWith('.json')) continue;
      if (names.length === bounds.receipts) return { names, gap: 'factory_receipt_scan_truncated' };
      names.push(entry.name);
    }
    return { names };
  } catch (error) {
    const absent = (error as NodeJS.ErrnoException).code === 'ENOENT';
    return { names, gap: absent ? undefined : 'factory_receipt:source_unreadable' };
  } finally {
    listing?.closeSync();
  }
}

/** The binding receipts that foremen have left under the owner root, stale ones included. */
export function scanRegistry(ownerRoot: string, bounds: ScanBounds = SCAN_BOUNDS): Registry {
  const directory = join(ownerRoot, 'supervision-bindings');
  const { names, gap } = listReceipts(directory, bounds);
  const registry: Registry = { receipts: [], damaged: [], gaps: new Set(gap ? [gap] : []), complete: !gap };

  for (const name of names) {
    const json = attempt(() => readText(join(directory, name), MAX_RECEIPT_BYTES));
    if (json === undefined) continue;
    if (json instanceof OwnerRefusal) {
      registry.gaps.add('factory_receipt_unreadable').add('factory_receipt:source_unreadable');
      continue;
    }
    const document = attempt(() => parseObject(json));
    const receipt = v.safeParse(bindingSchema, document);
    if (receipt.success) registry.receipts.push(receipt.output);
    else if ('schema_version' in document && document.schema_version === REMOTE_VERSION) {
      registry.gaps.add('factory_remote_owner_excluded');
    } else {
      registry.damaged.push(json);
      registry.gaps.add('factory_receipt_unreadable').add('factory_receipt:source_invalid');
    }
  }
  return registry;
}
