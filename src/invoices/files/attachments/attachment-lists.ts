import { planOf } from '../../../http/input/field.js';
import { isRecord, type Form } from '../../../http/input/reading.js';
import { AttachmentDto } from '../../attachment.dto.js';

/** Finds the lists of attachments in a body that is not read yet. In a batch, each invoice has its place. */
export type ListFinder = (body: unknown) => (unknown[] | undefined)[];

/** Follows only the fields that lead to attachments. Undefined if a form has none. */
export function listFinderOf({ dto, item, schema }: Partial<Form>): ListFinder | undefined {
  const isList = (value: unknown): value is unknown[] =>
    Array.isArray(value) && value.length <= Number(schema?.maxItems);
  if (item?.dto === AttachmentDto) return (value) => [isList(value) ? value : undefined];
  if (item) {
    const find = listFinderOf(item);
    return find && ((value) => (isList(value) ? value.flatMap(find) : []));
  }
  for (const { name, form } of dto ? planOf(dto).values() : []) {
    const find = listFinderOf(form);
    if (find) return (value) => find(isRecord(value) ? value[name] : undefined);
  }
  return undefined;
}
