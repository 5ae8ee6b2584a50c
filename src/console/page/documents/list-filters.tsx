import { Search, SlidersHorizontal, X } from 'lucide-react';
import { useEffect, useState } from 'react';
import { DOCUMENT_KINDS } from '../../../domain/document-kinds.js';
import { queries } from '../core/api.js';
import { day, joined } from '../core/format.js';
import { language, t } from '../core/language.js';
import { useSettled } from '../core/queries.js';
import { setQuery, type Place } from '../core/router.js';
import { Fields } from '../forms/field.js';
import { Form } from '../forms/form.js';
import { Day, Select, type Option } from '../forms/inputs.js';
import { Button } from '../ui/button.js';
import { DialogButton } from '../ui/dialog.js';
import { Choices } from '../ui/layout.js';

export function ListFilters({ query: { q = '', status = '', type, from, to } }: Pick<Place, 'query'>) {
  const [typed, setTyped] = useState(q);
  const settled = useSettled(typed.trim());
  useEffect(() => void setQuery({ q: settled }), [settled]);
  function searchNow(event: React.SubmitEvent) {
    event.preventDefault();
    setQuery({ q: typed.trim() });
    void queries.invalidateQueries();
  }
  const kinds = Object.entries(DOCUMENT_KINDS).map(([kind, { title }]): Option => [kind, title[language.get()]]);
  const narrowing = joined([
    kinds.find(([kind]) => kind === type)?.[1],
    from && `${t('ab', 'from')} ${day(from)}`,
    to && `${t('bis', 'to')} ${day(to)}`,
  ]);
  const filter = (
    <Form<Place['query']>
      values={{ type, from, to }}
      send={async (values) => setQuery(values)}
      submit={t('Anwenden', 'Apply')}
    >
      <Fields>
        <Day name="from" label={t('Belegdatum ab', 'Dated from')} span={3} />
        <Day name="to" label={t('Belegdatum bis', 'Dated to')} span={3} />
        <Select name="type" label={t('Art', 'Kind')} options={[[null, t('Alle', 'All')], ...kinds]} />
      </Fields>
    </Form>
  );
  return (
    <>
      <form role="search" className="search" onSubmit={searchNow}>
        <div className="control">
          <Search aria-hidden />
          <input
            type="search"
            aria-label={t('Suche', 'Search')}
            placeholder={t('Name, Nummer, Betrag, Bestellung', 'Name, number, amount, order')}
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
        </div>
        <DialogButton icon={SlidersHorizontal} label="Filter" dialog={filter} />
      </form>
      <div className="row apart">
        <Choices
          label="Status"
          value={status}
          onChange={(chosen) => setQuery({ status: chosen })}
          options={[
            ['', t('Alle', 'All')],
            ['unpaid', t('Offen', 'Unpaid')],
            ['overdue', t('Überfällig', 'Overdue')],
            ['paid', t('Bezahlt', 'Paid')],
            ['refundOwed', t('Zu erstatten', 'To refund')],
            ['writtenOff', t('Ausgebucht', 'Written off')],
            ['cancelled', t('Storniert', 'Cancelled')],
          ]}
        />
        {narrowing && (
          <Button
            icon={X}
            label={t(`${narrowing}: Filter aufheben`, `${narrowing}: clear the filter`)}
            onClick={() => setQuery({ type: null, from: null, to: null })}
          >
            {narrowing}
          </Button>
        )}
      </div>
    </>
  );
}
