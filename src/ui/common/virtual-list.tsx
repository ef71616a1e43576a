import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useRef, type CSSProperties, type ReactNode } from 'react';

export const ROW_HEIGHT = 22;
const NEAR_ROWS = 4;

interface VirtualListProps {
  readonly label: string;
  readonly count: number;
  readonly rowHeight?: number;
  /** Stays at the top while the rows scroll. */
  readonly header?: { readonly height: number; readonly content: ReactNode };
  /** A row to scroll to. It happens again whenever `key` changes. */
  readonly reveal?: { readonly row: number; readonly key: unknown };
  readonly style?: CSSProperties;
  readonly className?: string;
  /** Draws the rows in view, given their indices. Each must be `rowHeight` high. */
  readonly children: (rows: number[]) => ReactNode;
}

export function VirtualList(props: VirtualListProps) {
  const { count, rowHeight = ROW_HEIGHT, header, reveal } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const headerHeight = header?.height ?? 0;
  // oxlint-disable-next-line react/incompatible-library -- nothing that the virtualizer returns is memoised here
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    paddingStart: headerHeight,
    scrollPaddingStart: headerHeight + rowHeight,
    scrollPaddingEnd: rowHeight,
    overscan: Math.ceil(160 / rowHeight),
  });

  const revealed = useRef<unknown>(undefined);
  useEffect(() => {
    if (!reveal || reveal.row < 0 || reveal.key === revealed.current) return;
    revealed.current = reveal.key;
    // A step scrolls as little as it can; a jump lands in the middle.
    const { startIndex = 0, endIndex = 0 } = virtualizer.range ?? {};
    const near = reveal.row >= startIndex - NEAR_ROWS && reveal.row <= endIndex + NEAR_ROWS;
    virtualizer.scrollToIndex(reveal.row, { align: near ? 'auto' : 'center' });
  });

  const rows = virtualizer.getVirtualItems().map(({ index }) => index);
  return (
    <div ref={scroller} className="virtual-list" role="group" aria-label={props.label}>
      <div className={props.className} style={{ ...props.style, height: headerHeight + count * rowHeight }}>
        {header && (
          <div className="list-header" style={{ height: headerHeight }}>
            {header.content}
          </div>
        )}
        <div style={{ paddingTop: (rows[0] ?? 0) * rowHeight }}>{props.children(rows)}</div>
      </div>
    </div>
  );
}
