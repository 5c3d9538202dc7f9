// What the server wrote into the page. `servedSheet` is null when the key opens no table.

export const root = document.getElementById("game");
export const { key, api, stream, worker } = root.dataset;
export const servedSheet = JSON.parse(document.getElementById("sheet-data").textContent);
export const servedHomes = JSON.parse(document.getElementById("homes-data").textContent);
