import type { ReactNode } from 'react';

/**
 * On a phone a row becomes two columns, and nothing is left out: `end`, `amount` and `actions` go right, the rest left.
 * There `named` puts the column's title before the value.
 */
export type Column<Row> = [title: string, cell: (row: Row) => ReactNode, look?: string];

interface Props<Row> {
  rows: Row[];
  columns: (Column<Row> | false | undefined)[];
  /** The cells of a last row with sums. */
  foot?: ReactNode[];
}

export function Table<Row extends object>({ rows, columns: given, foot }: Props<Row>) {
  const columns = given.filter((column) => !!column);
  const cells = (contentOf: (column: Column<Row>, index: number) => ReactNode) =>
    columns.map((column, index) => (
      <td key={index} className={column[2]} data-title={column[0]}>
        {contentOf(column, index)}
      </td>
    ));
  return (
    <table>
      <thead>
        <tr>
          {columns.map(([title, , look], index) => (
            <th key={index} scope="col" className={look}>
              <span className={look === 'actions' ? 'unseen' : undefined}>{title}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={'id' in row ? String(row.id) : index}>{cells(([, cell]) => cell(row))}</tr>
        ))}
      </tbody>
      {foot && (
        <tfoot>
          <tr>{cells((_, index) => foot[index])}</tr>
        </tfoot>
      )}
    </table>
  );
}

/** A value, with a quieter line below it. */
export const Two = ({ children, below }: { children: ReactNode; below?: ReactNode }) => (
  <>
    {children}
    {below && <small>{below}</small>}
  </>
);
