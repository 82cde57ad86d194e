// Some of a long book's pages, set ahead of the rest.
#import "chapters.typ": pages, part
#show: pages

#json("volume.json").map(each => [#part(each)#context [#metadata(here().page())<end>]]).join(pagebreak())
