import { LIMITS } from "../../contract/limits.js";
import { apiError } from "../../platform/api-error.js";
import { json, type Reply } from "../../platform/calls.js";
import { acceptSocket, closeSocket, openSockets, send } from "../../platform/sockets.js";
import type { FeedQuery } from "../calls.js";
import type { Feed } from "./feed.js";

/** The long polls of a feed. The Worker holds each, and listens here on a hibernating socket. */
export class FeedPolls {
  constructor(
    private readonly ctx: DurableObjectState,
    private readonly feed: Feed,
  ) {}

  /** The page if it has events, and otherwise a socket on which it will come. */
  hold(query: FeedQuery): Reply | WebSocket {
    const page = this.feed.page(query);
    if (page.events.length > 0) return json(200, page);
    if (openSockets(this.ctx).length >= LIMITS.pollsPerFeed)
      throw apiError("limit_reached", `This feed has ${LIMITS.pollsPerFeed} held polls. Ask without \`wait\`.`);
    const { client, socket } = acceptSocket(this.ctx);
    socket.serializeAttachment({ after: page.cursor, limit: query.limit } satisfies FeedQuery);
    return client;
  }

  /** Call it when the feed has grown. */
  answerAll(): void {
    for (const socket of openSockets(this.ctx)) {
      send(socket, JSON.stringify(this.feed.page(socket.deserializeAttachment())));
      closeSocket(socket);
    }
  }
}
