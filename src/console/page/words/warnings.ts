import type { Schemas } from 'einmal/client';
import { t, type Words } from '../core/language.js';

type Warning = Schemas['Warning'];

const WARNINGS: Record<Warning['code'], Words> = {
  POSSIBLE_DUPLICATE: [
    'Es gibt schon eine Rechnung mit diesem Empfänger, Tag und Betrag.',
    'There is already an invoice with this recipient, day and total.',
  ],
  OSS_THRESHOLD_NEAR: ['Die EU-Lieferschwelle von 10.000 € ist nah.', 'The EU sales threshold of €10,000 is near.'],
  OSS_THRESHOLD_EXCEEDED: [
    'Die EU-Lieferschwelle von 10.000 € ist überschritten.',
    'The EU sales threshold of €10,000 is exceeded.',
  ],
  SMALL_BUSINESS_LIMIT_NEAR: ['Die Kleinunternehmergrenze ist nah.', 'The small business limit is near.'],
  SMALL_BUSINESS_LIMIT: ['Die Kleinunternehmergrenze ist überschritten.', 'The small business limit is exceeded.'],
  VAT_ID_CHECK_DIGIT: [
    'Die Prüfziffer der USt-IdNr. stimmt nicht. Ein Tippfehler?',
    "The VAT ID's check digit is wrong. A typo?",
  ],
  UNUSUAL_VAT_RATE: [
    'Diesen Steuersatz kennt die Tabelle für das Land nicht.',
    'The table does not have this rate for the country.',
  ],
};

export const warningText = ({ code }: Warning) => t(...WARNINGS[code]);
