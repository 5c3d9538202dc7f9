// Hides what does not match the search. Accents are forgiven: "odegard" finds Ødegård.

const LETTERS = { æ: "a", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", ł: "l", ŋ: "n", œ: "oe", ŧ: "t", þ: "th", "-": " " };

const field = document.getElementById("search");

// As search_key in tournaments/common/names.py.
export function searchKey(text) {
  const plain = text.replace(/['’‘‛ʼʻʹ′`´＇ꞌ]/g, "").toLowerCase().normalize("NFKD").replace(/[\p{M}\p{Cf}.]/gu, "").replace(/[\p{Pd}−⁃]/gu, "-");
  const keyed = plain.replace(/./g, (letter) => LETTERS[letter] ?? letter);
  return keyed.replace(/aa/g, "a").replace(/ae/g, "a").replace(/oe/g, "o");
}

function applySearch() {
  if (!field) return;
  const words = searchKey(field.value).split(" ").filter(Boolean);
  const matches = (element) => {
    const names = [...element.querySelectorAll("a[href*='/player/']")];
    const club = element.querySelector(".club")?.textContent ?? "";
    return names.some((name) => {
      const key = searchKey(`${name.textContent} ${club}`);
      return words.every((word) => key.includes(word));
    });
  };
  const entries = [...document.querySelectorAll("[data-find]")];
  for (const entry of entries) entry.hidden = words.length > 0 && !matches(entry);
  document.getElementById("no-match").hidden = !words.length || entries.some((one) => !one.hidden);
}

field?.addEventListener("input", () => {
  applySearch();
  document.dispatchEvent(new Event("narrowed"));
});
document.addEventListener("refreshed", applySearch);
applySearch();
