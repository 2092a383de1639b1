package protocol

// ParticlesComponent is the name of the component that makes a node an emitter.
const ParticlesComponent = "Particles"

// HookAnimationFinished is the hook that hears of a clip's end. It is called as a widget's is.
const HookAnimationFinished = "onAnimationFinished"
