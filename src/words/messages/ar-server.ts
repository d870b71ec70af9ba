import type { Translation } from "../format.js";
import type { enServer } from "./en-server.js";

export const arServer: Translation<typeof enServer> = {
  push: {
    turn: "حان دورك",
    reminder: "يوشك وقت دورك أن ينتهي",
    invitation: "لديك دعوة إلى مباراة",
    rematch: "مباراة أخرى؟",
    won: "الفوز لك!",
    lost: "الفوز من نصيب {name}",
    cancelled: "أُلغيت المباراة",
    body: "تراش مع {names}",
  },
  text: {
    ownSeat: "{name} (أنت)",
    standing: "{name}، {standing}",
    piles: "الرزمة: {stock}. المرميات: {card}.",
    hand: "في اليد: {card}.",
  },
  preview: {
    title: "تراش: {names}",
    description: "عدد اللاعبين: {players}. صفوف الفوز: {rows}. {tagline}",
  },
  terminal: {
    offline: "تعذّر الوصول إلى الخادم. جارٍ إعادة المحاولة…",
    says: "رسالة من {name}: {text}",
    somePlayer: "أحد اللاعبين",
    waiting: "بانتظار مزيد من اللاعبين…",
    away: "تُلعب أدوارك تلقائيًا. Enter عند عودتك، أو [q] خروج",
    slot: "الخانة {slot}",
    discard: "رمي",
    draw: "سحب من الرزمة",
    take: "أخذ {card}",
    auto: "تلقائي",
    quit: "خروج",
    onEnter: "(مفتاح Enter: {key})",
    unknownAnswer: "يُرجى كتابة أحد الحروف أو الأرقام التي بين الأقواس.",
    comeBack: "للعودة:",
  },
};
