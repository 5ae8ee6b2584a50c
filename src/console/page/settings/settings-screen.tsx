import type { Schemas } from 'einmal/client';
import type { ReactNode } from 'react';
import { t, type Words } from '../core/language.js';
import { fresh, useAnswer } from '../core/queries.js';
import type { Place } from '../core/router.js';
import { useSession } from '../core/session.js';
import { Notice, Screen, Tabs } from '../ui/layout.js';
import { Loaded } from '../ui/loaded.js';
import { DatevSettings } from './datev.js';
import { Integrations } from './integrations.js';
import { InvoiceSettings } from './invoices.js';
import { Logs } from './logs.js';
import { MailSettings } from './mail.js';
import { People } from './people.js';
import { ReminderSettings } from './reminders.js';
import { SellerSettings } from './seller.js';
import { TaxSettings } from './tax.js';

interface Section {
  title: Words;
  Component: (settings: Schemas['SettingsAnswer']) => ReactNode;
  /** What an accountant gets of it. */
  accountant: 'reads' | 'works' | 'nothing';
}

const SECTIONS: Record<string, Section> = {
  seller: { title: ['Unternehmen', 'Business'], Component: SellerSettings, accountant: 'reads' },
  invoices: { title: ['Rechnungen', 'Invoices'], Component: InvoiceSettings, accountant: 'reads' },
  tax: { title: ['Steuer', 'VAT'], Component: TaxSettings, accountant: 'reads' },
  mail: { title: ['E-Mail', 'E-mail'], Component: MailSettings, accountant: 'reads' },
  reminders: { title: ['Mahnungen', 'Reminders'], Component: ReminderSettings, accountant: 'reads' },
  datev: { title: ['DATEV', 'DATEV'], Component: DatevSettings, accountant: 'works' },
  people: { title: ['Personen', 'People'], Component: People, accountant: 'nothing' },
  api: { title: ['API', 'API'], Component: Integrations, accountant: 'nothing' },
  log: { title: ['Protokoll', 'Log'], Component: Logs, accountant: 'works' },
};

export default function SettingsScreen({ path }: Place) {
  const { may } = useSession();
  const settings = useAnswer('GET /v1/settings');
  const sections = Object.entries(SECTIONS).filter(([, { accountant }]) => may.administer || accountant !== 'nothing');
  const [name, { Component, accountant }] = sections.find(([one]) => one === path[1]) ?? sections[0]!;
  return (
    <Screen title={t('Einstellungen', 'Settings')}>
      <Tabs
        label={t('Einstellungen', 'Settings')}
        current={`settings/${name}`}
        tabs={sections.map(([one, { title }]) => [`settings/${one}`, t(...title)])}
      />
      <div className="stack narrow">
        {!may.administer && accountant === 'reads' && (
          <Notice tone="neutral">{t('Ändern kann das nur die Verwaltung.', 'Only an admin can change this.')}</Notice>
        )}
        <Loaded query={fresh(settings)}>{(data) => <Component {...data} />}</Loaded>
      </div>
    </Screen>
  );
}
