import { IsOptional, IsUrl, Matches, MaxLength, Min } from 'class-validator';
import { MEDIA_TYPES } from '../domain/attachment-rules.js';
import type { Attachment } from '../domain/particulars.js';
import { Field } from '../http/input/field.js';
import { integer } from '../http/input/number-forms.js';
import type { Form } from '../http/input/reading.js';
import { choice, lowerCase, reference, text } from '../http/input/text-forms.js';

/** `AttachmentIntake` has taken all content that is base64 out of a request before it is read. */
const content: Form<never> = {
  read: (_, reading) => reading.refuse('Must be the bytes of the file in base64.'),
  schema: { type: 'string', contentEncoding: 'base64', writeOnly: true },
};

export class AttachmentDto implements Attachment {
  @Field(text, { example: 'stunden.csv' })
  @IsOptional()
  @MaxLength(200)
  @Matches(/^[^/\\:]+$/, { message: 'Must be a name without a folder.' })
  @Matches(/(?<!\.xml)$/i, { message: "Must not end in .xml, which a buyer's software would take for the invoice." })
  fileName?: string;

  @Field(choice(MEDIA_TYPES), { example: 'text/csv' }) @IsOptional() mediaType?: string;
  @Field(content, '10 MiB in all. Answers name it by `sha256`.') @IsOptional() content?: never;

  @Field(lowerCase, 'Instead of `content`: a file that an earlier invoice has.')
  @IsOptional()
  @Matches(/^[\da-f]{64}$/, { message: 'Must be 64 hexadecimal digits.' })
  sha256?: string;

  @Field(integer, 'Filled in by the service.') @IsOptional() @Min(1) sizeBytes?: number;

  @Field(text, 'Where the buyer finds the file. It is never fetched.')
  @IsOptional()
  @MaxLength(1000)
  @IsUrl({ protocols: ['http', 'https'], require_protocol: true, require_tld: false })
  url?: string;

  @Field(reference, '`fileName`, unless given.') @IsOptional() @MaxLength(200) id?: string;
  @Field(text) @IsOptional() @MaxLength(200) description?: string;
}
