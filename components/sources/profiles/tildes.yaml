site: https://tildes.net
start: ["?order=new&period=all"]
follow:
  - select: .topic-info-comments a
  - select: .pagination a[href*="after="]
comments: .comment-text
remove: blockquote, pre, details
mentions: a[href^="/user/"]
lang: en
credit: members of Tildes
