import { Menu as Base } from '@base-ui/react/menu';
import { ChevronDown } from 'lucide-react';
import { Button } from './button.js';

export type MenuEntry = [text: string, choose: () => void];

export function Menu({ title, entries }: { title: string; entries: (MenuEntry | false | undefined)[] }) {
  return (
    <Base.Root modal={false}>
      <Base.Trigger render={<Button />}>
        {title}
        <ChevronDown aria-hidden />
      </Base.Trigger>
      <Base.Portal>
        <Base.Positioner className="floating" sideOffset={6} align="end">
          <Base.Popup className="popup">
            {entries
              .filter((entry) => !!entry)
              .map(([text, choose]) => (
                <Base.Item key={text} className="option" onClick={choose}>
                  {text}
                </Base.Item>
              ))}
          </Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}
