apiVersion: v2
name: arbiter
description: The rules of Unreal's Gameplay Ability System as a service
type: application
version: 0.2.0
appVersion: 0.2.0
kubeVersion: ">=1.27.0-0"
keywords: [games, gameplay-ability-system, grpc, redis]
annotations:
  licenses: Apache-2.0
