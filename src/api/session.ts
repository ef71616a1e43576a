import { comparePixels } from '../analysis/compare-pixels.ts';
import { evidenceOf, verify, type Verification, type VerifyOptions } from '../analysis/verify.ts';
import { openCapture } from '../capture/open.ts';
import { listCommands, type Command } from '../frame/commands.ts';
import type { Capture, Frame } from '../frame/frame.ts';
import { stateRows, type StateRow } from '../frame/settings.ts';
import type { Position } from '../replay/replay.ts';
import type { WhatIfInfo } from '../whatif/what-if.ts';
import { finalAttachment } from './attachments.ts';
import { sumCounters, type FrameCounters } from './counters.ts';
import { detailDraw, type DrawDetails } from './details.ts';
import type { Image, Picture } from './display.ts';
import { RequestError } from './errors.ts';
import { readGeometry, type GeometryPage, type GeometryRequest } from './geometry.ts';
import { describeCapture, type CaptureInfo } from './info.ts';
import { outlineFrame, type FrameOutline } from './outline.ts';
import { OverdrawCounter, type Overdraw } from './overdraw.ts';
import { pageBounds, type PageRequest } from './paging.ts';
import { encodePng, readAttachment, readPicture, readTarget, showPair } from './pictures.ts';
import type { ImagePair, TargetImage, TargetRequest } from './pictures.ts';
import { resolveFrame, resolvePosition, type DrawRequest, type FrameRequest } from './positions.ts';
import { Replayer, type ReplayOptions } from './replayer.ts';
import { TextureIndex, type TextureInfo, type TextureRequest } from './textures.ts';
import { WhatIfRunner, listWhatIfs, type WhatIfReport, type WhatIfRequest } from './what-ifs.ts';

export interface SessionOptions extends ReplayOptions {
  readonly onProgress?: (fraction: number) => void;
}

/** Throws, naming the cause, if the bytes are not a capture that this version can read. */
export function openSession(bytes: Uint8Array, { onProgress, ...options }: SessionOptions = {}): Session {
  return new Session(openCapture(bytes, onProgress), options);
}

/**
 * An open capture. Every answer is plain data that can be sent to another thread, and questions may overlap.
 *
 * `target`, `overdraw`, `texture`, `thumbnail` and `geometry` are for stepping: they go before other work, and one
 * about another draw makes those that are still unanswered reject with an `AbortError`.
 */
export class Session {
  readonly #capture: Capture;
  readonly #replayer: Replayer;
  readonly #whatIfs: WhatIfRunner;
  readonly #overdraw = new OverdrawCounter();
  readonly #textureIndices = new Map<number, TextureIndex>();

  constructor(capture: Capture, options: ReplayOptions = {}) {
    this.#capture = capture;
    this.#replayer = new Replayer(capture, options);
    this.#whatIfs = new WhatIfRunner(capture, this.#replayer);
  }

  info(): CaptureInfo {
    return describeCapture(this.#capture);
  }

  /** A frame's passes, and a line about each of its draw contexts. */
  outline(request: FrameRequest = {}): FrameOutline {
    const frame = resolveFrame(this.#capture, request);
    return outlineFrame(this.#capture.frames[frame], frame);
  }

  /** The API calls that lead up to a draw context, its own included. */
  commands(request: DrawRequest & PageRequest): Command[] {
    const { frame, position } = this.#locate(request);
    const { commands } = frame.draws[position.draw];
    return listCommands(commands, ...pageBounds(request, commands.end - commands.start));
  }

  details(request: DrawRequest): DrawDetails {
    const { frame, position } = this.#locate(request);
    return detailDraw(frame, position.draw, this.#texturesOf(position.frame));
  }

  /** The state and uniforms that a draw context depends on. */
  state(request: DrawRequest): StateRow[] {
    const { frame, draw } = resolvePosition(this.#capture, request);
    return stateRows(this.#capture, frame, draw);
  }

  textures(request: FrameRequest = {}): TextureInfo[] {
    return this.#texturesOf(resolveFrame(this.#capture, request)).list();
  }

  whatIfs(): WhatIfInfo[] {
    return listWhatIfs();
  }

  /** The render target just after a draw or, with none given, the frame's final picture. */
  async picture(request: DrawRequest = {}): Promise<Picture> {
    const { frame, position } = this.#locate(request);
    return this.#replayer.readAt(position, (replay) => readPicture(replay, frame, request.draw));
  }

  async png(request: DrawRequest = {}): Promise<Uint8Array> {
    return encodePng(await this.picture(request));
  }

  async counters(request: FrameRequest = {}): Promise<FrameCounters> {
    const frame = resolveFrame(this.#capture, request);
    return sumCounters(await this.#replayer.run((replay, signal) => replay.result(frame, signal)));
  }

  /** Milliseconds, measured, for each of `repeat` replays from the frame's start to reading its final picture. */
  async time({ repeat = 1, ...request }: FrameRequest & { readonly repeat?: number } = {}): Promise<number[]> {
    if (!Number.isInteger(repeat) || repeat < 1) throw new RequestError(`Cannot repeat a frame ${repeat} times.`);
    const { frame, position } = this.#locate({ frame: request.frame });
    const attachment = finalAttachment(frame);
    return this.#replayer.run(async (replay) => {
      const timings: number[] = [];
      while (timings.length < repeat) {
        await replay.seek({ ...position, draw: -1 });
        const start = performance.now();
        await replay.play(position);
        readAttachment(replay, attachment);
        timings.push(performance.now() - start);
      }
      return timings;
    });
  }

  /** Checks the replay against what the recording GPU produced, in one frame or in all. */
  async verify({ frame, tolerancePercent }: VerifyOptions = {}): Promise<Verification> {
    if (frame !== undefined) resolveFrame(this.#capture, { frame });
    if (tolerancePercent !== undefined && !(tolerancePercent >= 0 && tolerancePercent <= 100)) {
      throw new RequestError(`The tolerance must be from 0 to 100 percent, not ${tolerancePercent}.`);
    }
    return verify(this.#capture, (work) => this.#replayer.run(work), { frame, tolerancePercent });
  }

  /** The images behind one check of `verify`: `before` is the recorded one and `after` the replay's. */
  async comparison(request: DrawRequest = {}): Promise<ImagePair> {
    const { position } = this.#locate(request);
    const evidence = evidenceOf(this.#capture, position);
    if (!evidence) throw new RequestError(`The capture stores no picture or readback at draw ${position.draw}.`);
    const { recorded, replayed } = await this.#replayer.readAt(position, evidence.read);
    return showPair(recorded, replayed, comparePixels(recorded, replayed));
  }

  /** Applies what-ifs to a copy of a frame, and counts what each changes. */
  async whatIf(request: WhatIfRequest): Promise<WhatIfReport> {
    return this.#whatIfs.run(resolveFrame(this.#capture, request), request.steps);
  }

  async target(request: DrawRequest & TargetRequest = {}): Promise<TargetImage> {
    const { frame, position } = this.#locate(request);
    return this.#replayer.stepTo(position, (replay) => readTarget(replay, frame, position.draw, request));
  }

  async overdraw(request: DrawRequest = {}): Promise<Overdraw> {
    const { frame, position } = this.#locate(request);
    return this.#replayer.step(position, (replay, signal) => this.#overdraw.count(replay, frame, position, signal));
  }

  /** A texture as it is just after a draw. */
  async texture(request: DrawRequest & TextureRequest): Promise<Image> {
    const position = resolvePosition(this.#capture, request);
    return this.#replayer.stepTo(position, (replay) => this.#texturesOf(position.frame).read(replay, request));
  }

  async thumbnail(request: DrawRequest & Pick<TextureRequest, 'texture'>): Promise<Picture> {
    const position = resolvePosition(this.#capture, request);
    return this.#replayer.step(position, (replay, signal) => {
      const seek = () => replay.seek(position, signal).then(() => replay);
      return this.#texturesOf(position.frame).thumbnail(request.texture, position.draw, seek);
    });
  }

  /** A page of a draw's vertex, index or instance arrays. */
  async geometry(request: DrawRequest & GeometryRequest): Promise<GeometryPage> {
    const { frame, position } = this.#locate(request);
    return this.#replayer.stepTo(position, (replay) => readGeometry(replay, frame.draws[position.draw], request));
  }

  /** Cancels what is unanswered and stops the GPU's threads. */
  dispose(): void {
    this.#replayer.dispose();
  }

  #locate(request: DrawRequest): { frame: Frame; position: Position } {
    const position = resolvePosition(this.#capture, request);
    return { frame: this.#capture.frames[position.frame], position };
  }

  #texturesOf(frame: number): TextureIndex {
    const index = this.#textureIndices.get(frame) ?? new TextureIndex(this.#capture, this.#capture.frames[frame]);
    this.#textureIndices.set(frame, index);
    return index;
  }
}
