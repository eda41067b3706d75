asyncapi: 3.0.0
info:
  title: Weir
  version: 0.2.0
  description: |
    Screens outside content for prompt injection. The operations are Weir's own: it receives
    requests, and sends verdicts. The addresses are those of the default `topic_prefix`.

    Read every topic with `isolation.level=read_committed`: an aborted transaction may hold an
    answer that Weir never gave. Ignore fields that you do not know.
defaultContentType: application/json

servers:
  dev:
    host: localhost:9092
    protocol: kafka
    description: The broker of `weir dev`.

channels:
  inbound:
    address: weir.inbound
    messages:
      request:
        summary: Content to screen, under any key.
        payload: {$ref: '../verdicts/src/main/resources/dev/weir/verdicts/schemas/request.json'}
  verdicts:
    address: weir.verdicts
    messages:
      verdict:
        summary: The one answer to a request. Act on it only if its id, scope, sources and digests match.
        bindings: {$ref: '#/components/messageBindings/keyedById'}
        payload: {$ref: '../verdicts/src/main/resources/dev/weir/verdicts/schemas/verdict.json'}
  actions:
    address: weir.actions
    messages:
      action:
        summary: A command, a host or a tool call to judge, under any key.
        payload: {$ref: '../verdicts/src/main/resources/dev/weir/verdicts/schemas/action.json'}
  decisions:
    address: weir.decisions
    messages:
      decision:
        summary: The one answer to an action.
        bindings: {$ref: '#/components/messageBindings/keyedById'}
        payload: {$ref: '../verdicts/src/main/resources/dev/weir/verdicts/schemas/decision.json'}
  audit:
    address: weir.audit
    messages:
      audit:
        summary: An answer with its masked content, or a note of a reading, rescreening, revocation or release.
        bindings: {$ref: '#/components/messageBindings/keyedById'}
        payload: {$ref: '../verdicts/src/main/resources/dev/weir/verdicts/schemas/audit.json'}
  comparisons:
    address: weir.comparisons
    messages:
      comparison:
        summary: A shadow's answer beside the verdict.
        bindings: {$ref: '#/components/messageBindings/keyedById'}
        payload: {$ref: '../verdicts/src/main/resources/dev/weir/verdicts/schemas/comparison.json'}
  reviews:
    address: weir.reviews
    messages:
      review:
        summary: An approval or a denial. Of those that cover one thing, the first stands.
        bindings: {$ref: '#/components/messageBindings/keyedById'}
        payload: {$ref: '../verdicts/src/main/resources/dev/weir/verdicts/schemas/review.json'}
  grants:
    address: weir.grants
    description: Compacted.
    messages:
      grant:
        summary: A lasting approval.
        bindings: {$ref: '#/components/messageBindings/keyedByDigest'}
        payload: {$ref: '../verdicts/src/main/resources/dev/weir/verdicts/schemas/grant.json'}
      tombstone: {$ref: '#/components/messages/tombstone'}
  labels:
    address: weir.labels
    description: Compacted.
    messages:
      label:
        summary: What an analyst says that a request really was.
        bindings: {$ref: '#/components/messageBindings/keyedByDigest'}
        payload: {$ref: '../verdicts/src/main/resources/dev/weir/verdicts/schemas/label.json'}
      tombstone: {$ref: '#/components/messages/tombstone'}

  routeFrom:
    address: '{from}'
    parameters:
      from: {description: The topic that a route names as `from`.}
    messages:
      record:
        summary: Your own record, with any key and headers. Its value is any bytes, or a tombstone.
        contentType: application/octet-stream
        payload: {$ref: '#/components/schemas/anyBytes'}
  routePassed:
    address: '{passed}'
    parameters:
      passed: {description: The topic that a route names as `passed`.}
    messages:
      passed:
        summary: A record that passed, or that an approval released.
        description: |
          It keeps its key, value, timestamp and headers, with known secrets masked and any cuts
          made, and gains Weir's headers.
        contentType: application/octet-stream
        headers: {$ref: '#/components/schemas/routedHeaders'}
        payload: {$ref: '#/components/schemas/anyBytes'}
        examples:
          - name: tombstone
            headers: {weir.id: 'crawl:2:77', weir.decision: skipped, weir.reason: tombstone, weir.position: crawl.pages-2@77}
  routeHeld:
    address: '{held}'
    parameters:
      held: {description: The topic that a route names as `held`.}
    messages:
      held:
        summary: A record that did not pass.
        description: |
          It keeps its key, value, timestamp and headers, with known secrets masked, and gains
          Weir's headers. One with `weir.withheld` is its position alone.
        contentType: application/octet-stream
        headers:
          type: object
          allOf:
            - $ref: '#/components/schemas/routedHeaders'
          properties:
            weir.withheld:
              description: Present on a record that is its position alone. It cannot be released.
              type: string
        payload: {$ref: '#/components/schemas/anyBytes'}

operations:
  screen:
    action: receive
    channel: {$ref: '#/channels/inbound'}
    reply: {channel: {$ref: '#/channels/verdicts'}}
  judge:
    action: receive
    channel: {$ref: '#/channels/actions'}
    reply: {channel: {$ref: '#/channels/decisions'}}
  sendVerdict: {action: send, channel: {$ref: '#/channels/verdicts'}}
  sendDecision: {action: send, channel: {$ref: '#/channels/decisions'}}
  audit: {action: send, channel: {$ref: '#/channels/audit'}}
  compare: {action: send, channel: {$ref: '#/channels/comparisons'}}
  review: {action: send, channel: {$ref: '#/channels/reviews'}}
  grant: {action: send, channel: {$ref: '#/channels/grants'}}
  label: {action: send, channel: {$ref: '#/channels/labels'}}
  route: {action: receive, channel: {$ref: '#/channels/routeFrom'}}
  pass: {action: send, channel: {$ref: '#/channels/routePassed'}}
  hold: {action: send, channel: {$ref: '#/channels/routeHeld'}}

components:
  messages:
    tombstone:
      summary: Removes what lay under its key. Ignore the one whose key is 64 zeros.
      bindings: {$ref: '#/components/messageBindings/keyedByDigest'}
      payload: {type: 'null'}
  messageBindings:
    keyedById:
      kafka:
        key: {type: string, description: The id of the request or action.}
    keyedByDigest:
      kafka:
        key: {type: string, pattern: '^[0-9a-f]{64}$'}
  schemas:
    anyBytes:
      type: [string, 'null']
      format: binary
    routedHeaders:
      description: Text in UTF-8, beside the record's own headers, which cannot forge these.
      type: object
      required: [weir.id, weir.decision, weir.position]
      properties:
        weir.id:
          description: The id of the record's verdict. A tombstone has an id, and no verdict.
          type: string
        weir.decision:
          description: The verdict's decision, `cut` on a record that passed with cuts, or `approved` on one that was released.
          type: string
          anyOf:
            - $ref: '../verdicts/src/main/resources/dev/weir/verdicts/schemas/verdict.json#/properties/decision'
            - enum: [cut, approved]
        weir.reason:
          description: The verdict's reason, when it has one, or `tombstone`.
          type: string
          anyOf:
            - $ref: '../verdicts/src/main/resources/dev/weir/verdicts/schemas/verdict.json#/properties/reason'
            - enum: [tombstone]
        weir.position:
          description: Where the record lies in `from`, as `topic-partition@offset`.
          type: string
          pattern: '^[A-Za-z0-9._-]+-[0-9]+@[0-9]+$'
          examples: [crawl.pages-2@77]
