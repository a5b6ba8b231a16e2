providers: [AcmeExecutionProvider]
