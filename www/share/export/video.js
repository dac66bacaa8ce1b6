import {
  BufferTarget,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
} from 'mediabunny';
import { t } from '../strings.js';
import { COLOR_SPACE, toYuv } from './yuv.js';

// Sparks are all detail and motion: at a film's usual 0.1 they smear.
const BITS_PER_PIXEL = 0.4;
const MIN_BITRATE = 4_000_000;

/** @type {{ Format: typeof Mp4OutputFormat | typeof WebMOutputFormat, codecs: import('mediabunny').VideoCodec[], alpha: boolean }[]} */
const CONTAINERS = [
  { Format: Mp4OutputFormat, codecs: ['avc'], alpha: false },
  { Format: WebMOutputFormat, codecs: ['vp9', 'vp8'], alpha: true },
];

/**
 * MP4, which plays everywhere; or WebM where the browser cannot encode H.264, or to keep alpha.
 * @param {AsyncIterable<ImageData>} frames
 * @param {import('./frames.js').Shot} shot Its sides must be even.
 */
export async function encodeVideo(frames, { width, height, fps, background }) {
  const bitrate = Math.max(MIN_BITRATE, Math.round(width * height * fps * BITS_PER_PIXEL));
  const { format, codec } = await chooseEncoding({ width, height, bitrate }, !background);
  const target = new BufferTarget();
  const output = new Output({ format, target });
  const track = new VideoSampleSource({ codec, bitrate, alpha: background ? 'discard' : 'keep' });
  output.addVideoTrack(track, { frameRate: fps });

  try {
    await output.start();
    let index = 0;
    for await (const frame of frames) {
      const sample = new VideoSample(toYuv(frame), {
        format: background ? 'I420' : 'I420A',
        colorSpace: COLOR_SPACE,
        codedWidth: width,
        codedHeight: height,
        timestamp: index++ / fps,
        duration: 1 / fps,
      });
      await track.add(sample).finally(() => sample.close());
    }
    await output.finalize();
  } catch (error) {
    await output.cancel();
    throw error;
  }
  return new Blob([target.buffer ?? ''], { type: format.mimeType });
}

/**
 * @param {{ width: number, height: number, bitrate: number }} stream
 * @param {boolean} needsAlpha
 */
async function chooseEncoding(stream, needsAlpha) {
  for (const { Format, codecs, alpha } of CONTAINERS) {
    const codec = (alpha || !needsAlpha) && (await getFirstEncodableVideoCodec(codecs, stream));
    if (codec) return { format: new Format(), codec };
  }
  throw new Error(t(isSecureContext ? 'noVideoEncoder' : 'videoNeedsHttps', stream));
}
