// A small project, and a script that changes it in every way that a patch can.

export const SHOP = {
  "total.js": "export function total(lines) {\n  return sum(lines.map(round));\n}\n",
  "old name.txt": "This file only moves.\n",
  "check.sh": "node --test\n",
  "unused.txt": "Nothing reads this.\n",
};

export const FIX = `
sed -i 's/sum(lines.map(round))/round(sum(lines))/' total.js
mv 'old name.txt' 'новое имя.txt'
chmod +x check.sh
rm unused.txt
printf '\\000\\001\\002' > logo.bin
echo '<img src=x onerror=alert(1)>' > '<b>.html'
mkdir -p .husky && echo 'npm test' > .husky/pre-commit
echo 'The tests pass now.'`;
