// Package control is the slow path between the host and a child: go-plugin
// starts the child and agrees a protocol version, and gRPC carries requests
// such as Describe and Configure. Nothing that happens every frame goes this way.
//
// Each method of the service "bulkhead.Child" takes and returns a
// google.protobuf.BytesValue that holds JSON, so a message can gain fields
// without breaking older children.
package control

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/wrapperspb"
)

const (
	// Version is the protocol that this build speaks: these methods, the
	// messages of package wire and the layout of package table.
	Version = 1
	// MaxMessage bounds a control message in either direction.
	MaxMessage = 64 << 20
	// PluginName is the one entry in a child's go-plugin set.
	PluginName = "child"
	// DebugVariable is set in the environment of a plugin that a debugger is to attach to.
	DebugVariable = "BULKHEAD_DEBUG"

	serviceName = "bulkhead.Child"
)

// Handshake is what go-plugin checks before anything else. The cookie only
// tells a child that it was not started by hand.
func Handshake() plugin.HandshakeConfig {
	return plugin.HandshakeConfig{MagicCookieKey: "BULKHEAD_CHILD", MagicCookieValue: "watertight"}
}

// Protocols returns the versions on offer; go-plugin picks the highest that
// both sides have. A child passes its methods, and the host none. Dispensing
// PluginName gives the host a *grpc.ClientConn.
func Protocols(methods ...Method) map[int]plugin.PluginSet {
	return map[int]plugin.PluginSet{Version: {PluginName: &service{methods: methods}}}
}

// SilentLogger keeps go-plugin from parsing a child's stderr, which a child
// could otherwise use to panic the host.
func SilentLogger() hclog.Logger {
	return hclog.New(&hclog.LoggerOptions{Level: hclog.Off})
}

// Method is one request that a child answers.
type Method struct {
	description grpc.MethodDesc
}

// Handle makes a method from a function. It may be called on any goroutine.
func Handle[Request, Response any](name string, answer func(Request) (Response, error)) Method {
	handler := func(_ any, _ context.Context, receive func(any) error, _ grpc.UnaryServerInterceptor) (any, error) {
		var envelope wrapperspb.BytesValue
		if err := receive(&envelope); err != nil {
			return nil, err
		}
		var request Request
		if err := json.Unmarshal(envelope.GetValue(), &request); err != nil {
			return nil, err
		}
		response, err := answer(request)
		if err != nil {
			return nil, err
		}
		encoded, err := json.Marshal(response)
		return wrapperspb.Bytes(encoded), err
	}
	return Method{grpc.MethodDesc{MethodName: name, Handler: handler}}
}

// Serve answers the host until it says to stop.
func Serve(methods ...Method) {
	plugin.Serve(&plugin.ServeConfig{
		HandshakeConfig:  Handshake(),
		VersionedPlugins: Protocols(methods...),
		Logger:           SilentLogger(),
		GRPCServer: func(options []grpc.ServerOption) *grpc.Server {
			return grpc.NewServer(append(options, grpc.MaxRecvMsgSize(MaxMessage))...)
		},
	})
}

// Call makes one request of a child.
func Call[Response, Request any](ctx context.Context, child Connection, name string, request Request) (Response, error) {
	var response Response
	encoded, err := json.Marshal(request)
	if err != nil {
		return response, err
	}
	var envelope wrapperspb.BytesValue
	err = child.Invoke(ctx, "/"+serviceName+"/"+name, wrapperspb.Bytes(encoded), &envelope, grpc.MaxCallRecvMsgSize(MaxMessage))
	if err != nil {
		return response, errors.New(status.Convert(err).Message())
	}
	if err := json.Unmarshal(envelope.GetValue(), &response); err != nil {
		return response, fmt.Errorf("the answer to %s: %w", name, err)
	}
	return response, nil
}

type service struct {
	plugin.NetRPCUnsupportedPlugin
	methods []Method
}

func (s *service) GRPCServer(_ *plugin.GRPCBroker, server *grpc.Server) error {
	description := grpc.ServiceDesc{ServiceName: serviceName}
	for _, method := range s.methods {
		description.Methods = append(description.Methods, method.description)
	}
	server.RegisterService(&description, nil)
	return nil
}

func (s *service) GRPCClient(_ context.Context, _ *plugin.GRPCBroker, connection *grpc.ClientConn) (any, error) {
	return connection, nil
}
