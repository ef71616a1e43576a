import { useEffect, useEffectEvent, useRef, type PointerEvent } from 'react';
import type { Picture } from '../../api/display.ts';
import { useSize } from '../common/use-size.ts';
import { PictureCanvas } from './picture-canvas.tsx';
import { fittingView, imagePointAt, keptInSight, panned, zoomed, type Point, type View } from './view.ts';

interface ImagePaneProps {
  readonly label: string;
  readonly picture: Picture;
  readonly flipped: boolean;
  /** Undefined to fit the pane. */
  readonly view: View | undefined;
  readonly pinned: Point | undefined;
  readonly onView: (view: View) => void;
  readonly onHover: (pixel: Point | undefined) => void;
  readonly onPin: (pixel: Point | undefined) => void;
}

/** A press that moves less than this is a click. */
const CLICK_SLACK = 4;

/** One picture that can be zoomed with the wheel and dragged. */
export function ImagePane({ label, picture, flipped, pinned, onView, onHover, onPin, ...props }: ImagePaneProps) {
  const pane = useRef<HTMLDivElement>(null);
  const size = useSize(pane);
  const fit = fittingView(picture, size);
  const view = props.view ?? fit;
  const drag = useRef<{ from: Point; view: View; moved: boolean }>(undefined);

  function offsetOf({ clientX, clientY }: { clientX: number; clientY: number }): Point {
    const { left, top } = pane.current!.getBoundingClientRect();
    return { x: clientX - left - size.width / 2, y: clientY - top - size.height / 2 };
  }

  function pixelUnder(event: PointerEvent): Point | undefined {
    const { x, y } = imagePointAt(view, offsetOf(event));
    const inside = x >= 0 && y >= 0 && x < picture.width && y < picture.height;
    return inside ? { x: Math.floor(x), y: Math.floor(y) } : undefined;
  }

  const onWheel = useEffectEvent((event: WheelEvent) => {
    event.preventDefault();
    const travel = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 40);
    onView(keptInSight(zoomed(view, 2 ** (-travel / 240), offsetOf(event), Math.min(fit.scale / 2, 1)), picture));
  });
  useEffect(() => {
    // React's own wheel listeners are passive, and could not stop a pinch from zooming the page.
    const element = pane.current!;
    const listener = (event: WheelEvent) => onWheel(event);
    element.addEventListener('wheel', listener, { passive: false });
    return () => element.removeEventListener('wheel', listener);
  }, []);

  function onPointerMove(event: PointerEvent) {
    if (!drag.current) return onHover(pixelUnder(event));
    const by = { x: event.clientX - drag.current.from.x, y: event.clientY - drag.current.from.y };
    drag.current.moved ||= Math.hypot(by.x, by.y) > CLICK_SLACK;
    if (drag.current.moved) onView(keptInSight(panned(drag.current.view, by), picture));
  }

  const { scale, centre } = view;
  const left = size.width / 2 - centre.x * scale;
  const top = size.height / 2 - centre.y * scale;
  const flip = flipped ? `translateY(${picture.height}px) scaleY(-1)` : '';
  const marker = Math.max(scale, 7);
  return (
    <div
      ref={pane}
      className="image-pane"
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        drag.current = { from: { x: event.clientX, y: event.clientY }, view, moved: false };
      }}
      onPointerMove={onPointerMove}
      onPointerUp={(event) => drag.current?.moved === false && onPin(pixelUnder(event))}
      onLostPointerCapture={() => (drag.current = undefined)}
      onPointerLeave={() => onHover(undefined)}
    >
      <PictureCanvas
        aria-label={label}
        picture={picture}
        style={{
          transform: `translate(${left}px, ${top}px) scale(${scale}) ${flip}`,
          imageRendering: scale * devicePixelRatio >= 1.5 ? 'pixelated' : 'auto',
          backgroundSize: `${16 / scale}px ${16 / scale}px`,
        }}
      />
      {pinned && (
        <span
          className="pin"
          style={{ left: left + (pinned.x + 0.5) * scale, top: top + (pinned.y + 0.5) * scale, width: marker }}
        />
      )}
    </div>
  );
}
