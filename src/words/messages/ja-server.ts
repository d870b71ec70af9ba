import type { Translation } from "../format.js";
import type { enServer } from "./en-server.js";

export const jaServer: Translation<typeof enServer> = {
  push: {
    turn: "あなたの番です",
    reminder: "まもなく時間切れです",
    invitation: "ゲームに招待されました",
    rematch: "再戦しますか？",
    won: "あなたの勝ちです！",
    lost: "{name}さんの勝ちです",
    cancelled: "ゲームは中止されました",
    body: "トラッシュの対戦相手：{names}",
  },
  text: {
    ownSeat: "{name}（あなた）",
    standing: "{name}、{standing}",
    piles: "山札：{stock}。捨て札：{card}。",
    hand: "手札：{card}。",
  },
  preview: {
    title: "トラッシュ：{names}",
    description: "人数：{players}。勝利に必要な列：{rows}。{tagline}",
  },
  terminal: {
    offline: "サーバーに接続できません。再試行しています…",
    says: "{name}さん：{text}",
    somePlayer: "プレイヤー",
    waiting: "ほかのプレイヤーを待っています…",
    away: "自動でプレイしています。戻ったら Enter、または [q] 終了",
    slot: "{slot}番",
    discard: "捨てる",
    draw: "山札から引く",
    take: "{card}を取る",
    auto: "おまかせ",
    quit: "終了",
    onEnter: "（Enter：{key}）",
    unknownAnswer: "かっこ内の文字か数字を入力してください。",
    comeBack: "再開するには：",
  },
};
