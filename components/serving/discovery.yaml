# What Google's client libraries build their methods from. It names no OAuth scopes, which would
# send a client without a key looking for Google credentials.
kind: discovery#restDescription
discoveryVersion: v1
id: commentanalyzer:v1alpha1
name: commentanalyzer
version: v1alpha1
title: unbarb
description: Scores comments, in the protocol of the Perspective API.
protocol: rest
servicePath: ""
basePath: ""
batchPath: batch
parameters:
  key: &option {type: string, location: query}
  alt: {<<: *option, default: json}
  fields: *option
  quotaUser: *option
  prettyPrint: {type: boolean, location: query}
resources:
  comments:
    methods:
      analyze:
        <<: &method {httpMethod: POST, parameters: {}, parameterOrder: []}
        id: commentanalyzer.comments.analyze
        path: v1alpha1/comments:analyze
        request: {$ref: AnalyzeCommentRequest}
        response: {$ref: AnalyzeCommentResponse}
      suggestscore:
        <<: *method
        id: commentanalyzer.comments.suggestscore
        path: v1alpha1/comments:suggestscore
        request: {$ref: SuggestCommentScoreRequest}
        response: {$ref: SuggestCommentScoreResponse}
schemas:
  TextEntry:
    id: TextEntry
    type: object
    properties: {text: &string {type: string}, type: *string}
  Score:
    id: Score
    type: object
    properties: {value: &number {type: number}, type: *string}
  SpanScore:
    id: SpanScore
    type: object
    properties: {begin: {type: integer}, end: {type: integer}, score: {$ref: Score}}
  AttributeScores:
    id: AttributeScores
    type: object
    properties:
      summaryScore: {$ref: Score}
      spanScores: {type: array, items: {$ref: SpanScore}}
  AttributeParameters:
    id: AttributeParameters
    type: object
    properties: {scoreType: *string, scoreThreshold: *number}
  AnalyzeCommentRequest:
    id: AnalyzeCommentRequest
    type: object
    properties:
      <<: &about_a_comment
        comment: {$ref: TextEntry}
        context: {type: object, additionalProperties: {type: any}}
        languages: &strings {type: array, items: *string}
        doNotStore: &boolean {type: boolean}
        clientToken: *string
        sessionId: *string
        communityId: *string
      requestedAttributes: {type: object, additionalProperties: {$ref: AttributeParameters}}
      spanAnnotations: *boolean
      dropUnsupportedAttributes: *boolean
  AnalyzeCommentResponse:
    id: AnalyzeCommentResponse
    type: object
    properties:
      attributeScores: &scores {type: object, additionalProperties: {$ref: AttributeScores}}
      languages: *strings
      detectedLanguages: *strings
      clientToken: *string
  SuggestCommentScoreRequest:
    id: SuggestCommentScoreRequest
    type: object
    properties: {<<: *about_a_comment, attributeScores: *scores}
  SuggestCommentScoreResponse:
    id: SuggestCommentScoreResponse
    type: object
    properties: {detectedLanguages: *strings, requestedLanguages: *strings, clientToken: *string}
