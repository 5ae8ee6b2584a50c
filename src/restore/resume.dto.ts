import { IsOptional, MaxLength } from 'class-validator';
import { Field } from '../http/input/field.js';
import { list } from '../http/input/nested-forms.js';
import { derived, reference, text } from '../http/input/text-forms.js';
import { keyForm } from '../idempotency/key.js';

/** As it is copied from a PDF or a mail, with any kind of dash or space. */
const documentNumber = derived((number) => number.replace(/\s/g, '').replace(/[\p{Pd}−]/gu, '-'), reference);

export class ResumeDto {
  @Field(list(documentNumber, 1000), {
    description: 'The last number that left the house, in each series and year. Those up to it are never drawn again.',
    example: ['RE-2026-6'],
  })
  lastNumbers!: string[];

  @Field(
    list(keyForm, 10_000),
    'The idempotency keys of the lost documents. They answer 409 `INVOICE_LOST` from now on.',
  )
  @IsOptional()
  lostKeys?: string[];

  @Field(text, 'What happened, for the completeness report and the auditor.')
  @IsOptional()
  @MaxLength(500)
  reason?: string;
}
