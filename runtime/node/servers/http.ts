import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest, type RequestOptions } from "node:https";

/** A failure that may pass: a server that is overloaded, slow or restarting. */
export class Unavailable extends Error {}

export interface HttpRequest extends RequestOptions {
  /** Sent as JSON. */
  readonly body?: object | undefined;
  /** For the whole exchange, to the reply's last byte. */
  readonly limitMillis: number;
  readonly limitMegabytes: number;
}

/** One request on a connection of its own. Redirects are not followed. */
export async function sendHttp(
  url: URL,
  { body, limitMillis, limitMegabytes, ...options }: HttpRequest,
): Promise<{ readonly status: number; readonly text: string }> {
  const request = (url.protocol === "https:" ? httpsRequest : httpRequest)(url, { ...options, agent: false });
  let late: Unavailable | undefined;
  const timer = setTimeout(
    () => request.destroy((late = new Unavailable(`no reply in ${limitMillis / 1000} s`))),
    limitMillis,
  );
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request
        .on("response", resolve)
        .on("error", reject)
        .end(body && JSON.stringify(body));
    });
    let text = "";
    for await (const part of response.setEncoding("utf8")) {
      text += String(part);
      if (text.length > limitMegabytes * 2 ** 20) throw new Error(`its reply is larger than ${limitMegabytes} MB`);
    }
    return { status: response.statusCode ?? 0, text };
  } catch (failure) {
    throw late ?? failure;
  } finally {
    clearTimeout(timer);
  }
}

export function parseHttpUrl(text: string): URL | undefined {
  return /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
}

/** `path` below an address, without the credentials that the address may hold. */
export function urlBelow({ origin, pathname }: URL, path: string): URL {
  return new URL(origin + pathname.replace(/\/$/, "") + path);
}
