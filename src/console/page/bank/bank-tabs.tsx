import { t } from '../core/language.js';
import { Tabs } from '../ui/layout.js';

export const BankTabs = ({ current }: { current: string }) => (
  <Tabs
    label="Bank"
    current={current}
    tabs={[
      ['bank', t('Umsätze', 'Transactions')],
      ['debits', t('Lastschriften', 'Direct debits')],
    ]}
  />
);
