const RECOVERY = {
  owner_schema_unsupported: 'Use an observer that supports this foreman version. Do not edit or replace the owner.',
  owner_projection_row_exceeds_budget:
    'Inspect the named section with owner-view and shorten the oversized field through the foreman.',
  owner_projection_source_unreadable: "Check that the owner's files exist, are regular files and can be read.",
  owner_projection_source_invalid:
    "Inspect the named section with owner-view and repair the owner's state through the foreman.",
  owner_projection_invalid_page: 'Ask for binding, current or closures, an offset from 0 and a limit from 1 to 50.',
  owner_projection_installation_unavailable: "Install python3 and the foreman's skill, or correct HERDR_FOREMAN_VIEW.",
  owner_projection_unavailable: "Run the foreman's observer-view.py on the named section: it failed or took too long.",
  owner_projection_contract_unavailable:
    "The foreman's observer-view.py printed no valid page. Install matching versions of the foreman and the observer.",
  owner_projection_cursor_invalid: "The pages of the foreman's observer-view.py do not advance. Reinstall the foreman.",
} as const;

export type OwnerRefusalCode = keyof typeof RECOVERY;

/** Why a section cannot be shown. It carries nothing from the owner's files. */
export class OwnerRefusal extends Error {
  override readonly name = 'OwnerRefusal';

  constructor(readonly code: OwnerRefusalCode) {
    super(code);
  }
}

export const isRefusalCode = (code: unknown): code is OwnerRefusalCode =>
  typeof code === 'string' && Object.hasOwn(RECOVERY, code);

/** What to do about a refusal, if it is one of the view's. */
export function recoveryFor(code: string): string | undefined {
  return isRefusalCode(code) ? RECOVERY[code] : undefined;
}

/** The result of `read`, or its refusal as a value. */
export function attempt<Result>(read: () => Result): Result | OwnerRefusal {
  try {
    return read();
  } catch (error) {
    if (error instanceof OwnerRefusal) return error;
    throw error;
  }
}
