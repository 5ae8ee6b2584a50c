import { useFormContext } from 'react-hook-form';
import { api, reader } from '../core/api.js';
import { day, joined, money } from '../core/format.js';
import { t } from '../core/language.js';
import { fresh, useAnswer } from '../core/queries.js';
import { Fields } from '../forms/field.js';
import { Form } from '../forms/form.js';
import { Amount } from '../forms/inputs.js';
import { Rows } from '../forms/rows.js';
import { Suggest } from '../forms/suggest.js';
import { Facts, More } from '../ui/layout.js';
import { Loaded } from '../ui/loaded.js';
import { REASONS, type Transaction } from './reasons.js';

interface Allocation {
  invoiceId: string;
  amountCents: number;
  cashDiscountCents?: number;
  feeCents?: number;
  interestCents?: number;
  recorded?: boolean;
}

export default function MatchDialog({ id }: { id: string }) {
  const query = useAnswer('GET /v1/bank-transactions/{id}', { path: { id } });
  return <Loaded query={fresh(query)}>{(transaction) => <MatchForm transaction={transaction} />}</Loaded>;
}

function MatchForm({ transaction }: { transaction: Transaction }) {
  const { id, amountCents, currency, reason, suggestions } = transaction;
  // Alternatives are for the person to choose from.
  const proposed = reason === 'ambiguous' ? [] : suggestions;
  const allocations = proposed.map(
    ({ number, amountCents, cashDiscountCents, feeCents, interestCents, recorded }): Allocation => ({
      invoiceId: number,
      amountCents,
      cashDiscountCents,
      feeCents,
      interestCents,
      recorded,
    }),
  );
  return (
    <Form<{ allocations: Allocation[] }>
      values={{ allocations: allocations.length > 0 ? allocations : [{ amountCents }] }}
      send={(values, idempotencyKey) =>
        api.call('POST /v1/bank-transactions/{id}/match', { path: { id }, body: { ...values, idempotencyKey } })
      }
      submit={t('Buchen', 'Record')}
      done={t('Zugeordnet.', 'Matched.')}
    >
      <Facts
        of={[
          [day(transaction.bookedOn), <strong>{money(amountCents, currency)}</strong>],
          [t('Von', 'From'), transaction.partyName],
          ['Text', transaction.text],
          [
            t('Hinweis', 'Note'),
            reason &&
              joined(
                [t(...REASONS[reason]), reason === 'ambiguous' && suggestions.map(({ number }) => number).join(', ')],
                ': ',
              ),
          ],
        ]}
      />
      <Rows
        name="allocations"
        title={t('Rechnung', 'Invoice')}
        add={t('Weitere Rechnung', 'Another invoice')}
        least={1}
        blank={() => ({ invoiceId: null })}
      >
        {(path) => <AllocationFields path={path} transaction={transaction} />}
      </Rows>
    </Form>
  );
}

function AllocationFields({
  path,
  transaction: { amountCents, currency },
}: {
  path: string;
  transaction: Transaction;
}) {
  const { setValue, getValues } = useFormContext();
  const { cashDiscountCents, feeCents, interestCents } = (getValues(path) ?? {}) as Allocation;
  const paymentStatus = amountCents < 0 ? 'refundOwed' : 'unpaid';
  return (
    <>
      <Fields>
        <Suggest
          name={`${path}.invoiceId`}
          label={t('Rechnung', 'Invoice')}
          required
          span={4}
          source={paymentStatus}
          find={async (q, signal) =>
            (await reader.call('GET /v1/invoices', { query: { q, paymentStatus, order: 'desc', limit: 8 }, signal }))
              .data
          }
          textOf={({ number }) => number}
          about={({ recipient, state, currency }) =>
            joined([recipient.name, `${money(state.openCents, currency)} ${t('offen', 'open')}`])
          }
          onPick={({ number, state }) =>
            setValue(path, { invoiceId: number, amountCents: getValues(`${path}.amountCents`) ?? state.openCents })
          }
        />
        <Amount
          name={`${path}.amountCents`}
          label={t('Betrag', 'Amount')}
          currency={currency}
          signed
          required
          span={2}
        />
      </Fields>
      <More
        title={t('Skonto, Mahnkosten, Zinsen', 'Cash discount, fees, interest')}
        open={!!(cashDiscountCents || feeCents || interestCents)}
      >
        <Fields>
          <Amount
            name={`${path}.cashDiscountCents`}
            label={t('Skonto', 'Cash discount')}
            currency={currency}
            span={2}
          />
          <Amount name={`${path}.feeCents`} label={t('Mahnkosten', 'Fees')} currency={currency} span={2} />
          <Amount name={`${path}.interestCents`} label={t('Zinsen', 'Interest')} currency={currency} span={2} />
        </Fields>
      </More>
    </>
  );
}
