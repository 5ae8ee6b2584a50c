import { isUUID } from 'class-validator';
import type { KeyedAction } from '../../books/keyed/keyed-action.js';
import { addressFor, emailSettingsOf, queueMail } from '../../delivery/mail/queue-mail.js';
import { SendDto } from '../../delivery/mail/send.controller.js';
import { RuleViolation } from '../../domain/rule-violation.js';
import { notFound } from '../../http/problem.js';
import { receivablesIn } from '../standing.js';
import { REMINDER } from './remind.action.js';
import { holdOn, OBSTACLES } from './reminder-rules.js';
import { ReminderRow } from './reminder.entity.js';

export const SEND_REMINDER: KeyedAction<SendDto> = {
  name: 'sendReminder',
  dto: SendDto,
  hasOwnSubject: true,
  plan: (request, { tenant, today, invoiceId: id }) => ({
    async decide(book) {
      const row = isUUID(id, 'loose') && (await book.manager.findOneBy(ReminderRow, { tenantId: tenant.id, id }));
      if (!row) throw notFound('reminder');
      emailSettingsOf(tenant);
      const { invoiceId } = row;
      const receivable = (await receivablesIn(book, [invoiceId])).get(invoiceId)!;
      const hold = holdOn(receivable, today);
      if (hold) throw new RuleViolation(hold, [{ path: '', message: OBSTACLES[hold] }]);
      const to = addressFor(tenant, request.to ?? receivable.account.invoice.recipient.email);
      return { invoiceId, answer: queueMail(book, invoiceId, to, book.correlationId, { kind: REMINDER, id: row.id }) };
    },
  }),
};
