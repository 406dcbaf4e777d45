package core

// Speaker says whose words an Utterance holds.
type Speaker string

const (
	Prompter  Speaker = "user" // whoever prompted the agent, as ACP has it
	Assistant Speaker = "assistant"
	Tool      Speaker = "tool"
)

// Utterance is one message of an agent's conversation.
type Utterance struct {
	Role    Speaker `json:"role"`
	Content string  `json:"content"`
	Turn    int     `json:"turn"`
}
