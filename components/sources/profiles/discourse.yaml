format: json
start: [latest.json]
follow:
  - {select: "topic_list.topics[].id", url: "t/{}.json"}
  # Discourse gives this link without `.json`, and goes by the Accept header.
  - select: topic_list.more_topics_url
# Other types are moderators' actions and whispers.
comments: "post_stream.posts[?post_type == `1` && !hidden].cooked"
# A topic lists the ids of all its posts, but a "mega" topic gives only the last.
more: "post_stream.posts && post_stream.posts[-1].id != (post_stream.stream[-1] || post_stream.lastId)"
remove: aside, blockquote, pre, details, .lightbox-wrapper, .poll
mentions: .mention, .mention-group
