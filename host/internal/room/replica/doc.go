// Package replica shows the server's world to the players of a room.
//
// On the server a [Sender] finds what has changed once for all players: the census has the nodes, and
// the courier has variables and plugins. Each player's feed then chooses the poses for that player's datagram.
//
// On a player's side a [Receiver] checks what arrives, once the queue has let it through. The mirror
// keeps the server's nodes under their own handles, and moves each along its track to where it was at the view clock's tick.
package replica
