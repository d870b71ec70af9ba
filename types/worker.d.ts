import { DurableObject } from "cloudflare:workers";
import type { Hono } from "hono";

/** The API and its pages. Mount it with `app.route("/trash", trash)`, or call `trash.fetch(request, env)`. */
export declare const trash: Hono;

// Export all four from your Worker. Their methods are internal, so reach a game through `trash`.
export declare class GameObject extends DurableObject {}
export declare class LobbyObject extends DurableObject {}
export declare class UserObject extends DurableObject {}
export declare class DirectoryObject extends DurableObject {}
