interface ColumnValues {
  text: string;
  int8: number;
  float8: number;
  /** Written as hex text, and read with the seam's `hex`. */
  bytes: string;
}

export type BaseType = keyof ColumnValues;
/** A question mark allows NULL. */
export type ColumnType = BaseType | `${BaseType}?`;
export type Columns = Readonly<Record<string, ColumnType>>;

type ValueOf<Type extends ColumnType> = Type extends `${infer Base extends BaseType}?`
  ? ColumnValues[Base] | null
  : ColumnValues[Type & BaseType];

export type RowOf<Spec extends Columns> = { -readonly [Name in keyof Spec]: ValueOf<Spec[Name]> };

export function baseType(type: ColumnType): BaseType {
  return type.replace('?', '') as BaseType;
}

/** One nullable text column for each name. */
export function textColumns<Name extends string>(names: readonly Name[]): Record<Name, 'text?'> {
  return Object.fromEntries(names.map((name) => [name, 'text?'])) as Record<Name, 'text?'>;
}

export function quoted(names: readonly string[]): string {
  return names.map((name) => `"${name}"`).join(', ');
}
