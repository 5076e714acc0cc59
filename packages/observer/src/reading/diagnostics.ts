import { recoveryFor } from '@jobcache/owner-view';

export interface Diagnostic {
  source: string;
  section: string;
  refusal: string;
  recovery: string;
}

const DISCOVERY_RECOVERY = new Map([
  ['factory_directory_scan_truncated', "Clear unrelated entries from the foreman's supervision-bindings folder."],
  ['factory_receipt_scan_truncated', 'Have the foreman retire old receipts, or select owners with start --state.'],
  ['factory_receipt:source_unreadable', 'Check that each receipt is a readable regular file of at most 16 KiB.'],
  ['factory_receipt:source_invalid', 'Have the foreman that wrote the damaged receipt bind again.'],
  [
    'factory_owner:source_unreadable',
    'Inspect the binding section of each owner that a receipt names, with owner-view.',
  ],
]);

function diagnose(gap: string): Diagnostic[] {
  const [source = '', second, third] = gap.split(':');
  if (source === 'owner_projection' && second && third) {
    return [
      {
        source,
        section: second,
        refusal: third,
        recovery: recoveryFor(third) ?? 'Inspect the section with owner-view.',
      },
    ];
  }
  const recovery = DISCOVERY_RECOVERY.get(gap);
  return recovery
    ? [{ source: second ? source : 'factory_receipt', section: 'discovery', refusal: second ?? gap, recovery }]
    : [];
}

/** For each gap that someone can mend: the failed section, the class of refusal and what to do. */
export function diagnosticsOf(coverage: readonly string[] = []): Diagnostic[] {
  return coverage.flatMap(diagnose);
}
