import { Autocomplete } from '@base-ui/react/autocomplete';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useSettled } from '../core/queries.js';
import { useField, type FieldProps } from './field.js';

interface Props<Item> extends FieldProps {
  /** Names the source in the cache. */
  source: string;
  find: (typed: string, signal: AbortSignal) => Promise<Item[]>;
  textOf: (item: Item) => string;
  about: (item: Item) => ReactNode;
  onPick: (item: Item) => void;
}

/** A text field that offers what was entered before. Any other text is just as good. */
export function Suggest<Item>({ source, find, textOf, about, onPick, ...props }: Props<Item>) {
  const { value, setValue, control, frame } = useField(props);
  const [isOpen, setOpen] = useState(false);
  const text = String(value ?? '');
  const typed = useSettled(text.trim(), 120);
  const { data: items = [] } = useQuery({
    queryKey: ['suggestions', source, typed],
    queryFn: ({ signal }) => find(typed, signal),
    enabled: isOpen,
    placeholderData: keepPreviousData,
  });
  return frame(
    <Autocomplete.Root
      mode="none"
      openOnInputClick
      open={isOpen && items.length > 0}
      onOpenChange={setOpen}
      items={items}
      itemToStringValue={textOf}
      value={text}
      onValueChange={(changed, { reason }) => reason === 'input-change' && setValue(changed || null)}
    >
      <Autocomplete.Input
        {...control}
        onBlur={() => {
          if (items.length === 0) setOpen(false);
          control.onBlur();
        }}
      />
      <Autocomplete.Portal>
        <Autocomplete.Positioner className="floating" sideOffset={4} align="start">
          <Autocomplete.Popup className="popup">
            <Autocomplete.List>
              {(item: Item, index: number) => (
                <Autocomplete.Item key={index} value={item} className="option" onClick={() => onPick(item)}>
                  {textOf(item)}
                  <small>{about(item)}</small>
                </Autocomplete.Item>
              )}
            </Autocomplete.List>
          </Autocomplete.Popup>
        </Autocomplete.Positioner>
      </Autocomplete.Portal>
    </Autocomplete.Root>,
  );
}
