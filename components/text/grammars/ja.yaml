# Model-written; no native speaker has reviewed it. docs/rewriter.md explains each key.
negation: ない | ません | なかった
filler: [お前, だ]

threats: 殺してやる | ぶっ殺す | 殺すぞ | (?:お前|おまえ|あなた|君)を殺 | 死ね(?![なるば]) | 刺してやる | 燃やしてやる | 殴ってやる | 家[をに](?:燃やす|火をつけ) | 夜道に[は]?気をつけ
people: お前 | おまえ | あなた | あんた | 君 | てめえ | 貴様 | あいつ | 彼 | 誰か
menaces: やる | ぞ | 覚え | 覚悟 | 後悔 | 気をつけ | 知って | 分かって | わかって | 次 | 最後 | さもな | 家 | 住所 | 子供 | 子ども | 娘 | 息子 | 妻 | 学校 | 夜 | 一人 | 事故 | 火 | 血 | 死 | 墓 | 写真 | 待って
vocative: この
insults: (?:バカ|馬鹿|アホ|クソ|クズ)(?:野郎|ども)?
expletives: ちくしょう | くそ | クソ
unfinished: (?:[はがも]|なら|たら)、
continued: と | って | だ | です
