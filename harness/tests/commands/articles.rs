//! Articles in Markdown: their programs, their claims and the cases made of them.

use crate::sandbox::{REFERENCES, Sandbox};
use serde_json::{Value, json};

const ARTICLE: &str = r#"# The loop

```js
console.log({ step: 1 }, "first");
Promise.resolve().then(() => console.log('second'));
```

It prints:

```
{step: 1} "first"
second
```

## Wrong

```JavaScript title="wrong.js"
setTimeout(() => console.log('timer'));
Promise.resolve().then(() => console.log('promise'));
// Output:
// timer
// promise
```

## A race, on Node alone

```js
setTimeout(() => console.log('timeout'));
setImmediate(() => console.log('immediate'));
```

```sh
$ node race.js
timeout
immediate
```

## Fragments

```js
server.listen(port);
```

```js
function outline() { ... }
```

```sh
npm install nothing
```

## Types

```ts
const double = (n: number) => n * 2;
console.log(double(2)); // 4
console.log('done'); // 2
```
"#;

#[test]
fn each_claim_gets_its_truth_its_line_and_a_diff() {
    let ran =
        Sandbox::with("post.md", ARTICLE).run(&format!("run post.md --on {REFERENCES}")).exits(1);
    insta::assert_snapshot!(ran.stdout);
}

#[test]
fn an_article_passes_if_every_claim_is_always_true() {
    let (true_part, _) = ARTICLE.split_once("## Wrong").unwrap();
    let saved_on_windows = format!("\u{feff}{}", true_part.replace('\n', "\r\n"));
    let case = Sandbox::with("post.md", &saved_on_windows)
        .run("run post.md --format json")
        .exits(0)
        .first_case();
    assert_eq!(case["claims"][0]["line"], 11);
    assert_eq!(
        case["claims"][0]["holds"],
        json!({"node10": "always", "node20": "always", "chrome": "always"})
    );
}

#[test]
fn output_is_found_as_writers_write_it() {
    let claimed = |after_code: &str| -> Value {
        let article = format!("```js\nconsole.log('one');\nconsole.log('two');\n{after_code}");
        let case = Sandbox::with("post.md", &article)
            .run("run post.md --on ref:node20 --format json")
            .first_case();
        case["claims"].as_array().into_iter().flatten().map(|it| it["prints"].clone()).collect()
    };
    for written in [
        "// one\n// two\n```",
        "/*\n * 输出：\n * one\n * two\n */\n```",
        "// => one, two\n```",
        "```\n\n    one\n    two\n",
        "```\n\n## Answer\n\n```text\none\ntwo\n```",
        "```\n\n```js\n// one\n// two\n```",
    ] {
        assert_eq!(claimed(written), json!([["one", "two"]]), "{written}");
    }
    for prose in [
        "// Outputs two at once.\n```",
        "// Both calls are synchronous.\n```",
        "```\n\n```sh\nnode post.js\n```",
        "```\n\n## Next\n\n```\na diagram\n```",
    ] {
        assert_eq!(claimed(prose), json!([]), "{prose}");
    }
}

#[test]
fn add_makes_a_case_of_each_block_that_runs() {
    let suite = Sandbox::with("post.md", ARTICLE);
    suite
        .run(&format!("add post.md blog/post --on {REFERENCES}"))
        .exits(0)
        .says("post.md:41 is left out");
    let race = suite.read("cases/blog/post-3.yaml");
    assert!(
        race.starts_with("title: A race, on Node alone\nsource: post.md, line 28\nhosts: node\n"),
        "{race}"
    );
    suite.run(&format!("check --on {REFERENCES}")).exits(0).says("4 passed").says("2 claims");
}

#[test]
fn a_claim_goes_to_the_program_and_the_hosts_that_it_is_about() {
    let article = "```js
let later = null;
process.nextTick(() => console.log('tick', later)); // 1
Promise.resolve().then(() => console.log('then'));
later = 1;
// tick 1, then
```

As an ES module, it prints:

```
then
tick 1
```

```mjs
import { EventEmitter } from 'node:events';
console.log(new EventEmitter().eventNames());
// Output: []
console.log(1 + 1);
// Output: 2
```";
    let ran = Sandbox::with("post.md", article).run("run post.md --on node20,chrome").exits(0);
    ran.says("5 claims: 5 true").never_says("on chrome").never_says(", chrome  ");
}
