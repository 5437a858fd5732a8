// The page's data: named parts of JSON, which the program writes. On the board, the server replaces the parts that change.

export const parts = JSON.parse(document.getElementById("parts").textContent);
