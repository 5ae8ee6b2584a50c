import { ArrayNotEmpty, MaxLength } from 'class-validator';
import { Field } from '../../http/input/field.js';
import { set } from '../../http/input/nested-forms.js';
import type { Form } from '../../http/input/reading.js';
import { choice, text } from '../../http/input/text-forms.js';
import { WEBHOOK_EVENTS, type WebhookEvent } from './webhook-endpoint.entity.js';

const webAddress: Form<string> = {
  read(value, reading) {
    const given = text.read(value, reading);
    if (given === undefined) return undefined;
    const url = URL.parse(given);
    if (!url || !/^https?:$/.test(url.protocol)) return reading.refuse('Must be an https:// or http:// URL.');
    if (url.username || url.password) return reading.refuse('May hold no password. Check the signature instead.');
    return url.href;
  },
  schema: { type: 'string', format: 'uri' },
};

export class WebhookEndpointDto {
  @Field(webAddress, { example: 'https://shop.example.com/hooks/einmal' }) @MaxLength(2000) url!: string;
  @Field(set(choice(WEBHOOK_EVENTS), 20), { example: ['invoice.issued'] }) @ArrayNotEmpty() events!: WebhookEvent[];
}
