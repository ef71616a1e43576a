import { Fragment, type ReactNode } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';

interface SplitProps {
  /** The name under which the browser remembers the sizes. */
  readonly id: string;
  readonly orientation: 'horizontal' | 'vertical';
  /** One part has no size, and takes the rest. */
  readonly parts: readonly { readonly size?: string; readonly min: number; readonly content: ReactNode }[];
}

export function Split({ id, orientation, parts }: SplitProps) {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({ id, onlySaveAfterUserInteractions: true });
  return (
    <Group id={id} className="split" {...{ orientation, defaultLayout, onLayoutChanged }}>
      {parts.map(({ size, min, content }, i) => (
        <Fragment key={i}>
          {i > 0 && <Separator className="separator" />}
          <Panel id={`${id}-${i}`} className="panel" defaultSize={size} minSize={min}>
            {content}
          </Panel>
        </Fragment>
      ))}
    </Group>
  );
}
